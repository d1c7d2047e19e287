package lockstep;

import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeoutException;

/** The requests of one case to a newly started service, and how they ended. */
final class Requests {
    static final class NoAnswer extends Exception {
        private static final long serialVersionUID = 1;

        NoAnswer(String message) {
            super(message);
        }
    }

    private final Sheet settings;
    private final Sheet input;
    private byte[] displayed;

    Requests(Sheet settings, Sheet input) {
        this.settings = settings;
        this.input = input;
    }

    /** Leaves `stdout` with the lines of the case, and none from the service's start. */
    Ending send(ProcessBuilder launcher, Path caseFolder, Path stdout, Path stderr, Database database) throws Exception {
        SavedRows rows = new SavedRows(database);
        int before;
        Ending ending;
        try (Service service = new Service(settings, launcher, caseFolder)) {
            String why = service.awaitReady();
            if (why != null) {
                throw new CannotRun(why + ": " + (read(stdout) + read(stderr)).strip());
            }
            rows.restore();
            if (!service.succeeds("reset")) {
                throw new CannotRun("the service does not answer its reset with success");
            }
            before = (int) Files.size(stdout);
            ending = Conversation.isIn(input) ? converse(service) : sendAll(service);
        } catch (TimeoutException silent) {
            throw new NoAnswer("does not answer, and was stopped");
        }
        byte[] printed = Files.readAllBytes(stdout);
        Files.write(stdout, displayed != null ? displayed : Arrays.copyOfRange(printed, before, printed.length));
        return ending;
    }

    private static String read(Path file) throws IOException {
        return new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
    }

    /** A request that fails is an abend of its own task, and the next is still sent, with the cookies that came before. */
    private Ending converse(Service service) throws InterruptedException, TimeoutException, NoAnswer {
        Conversation conversation = new Conversation(settings, input);
        Map<String, String> cookies = new LinkedHashMap<>();
        for (List<String> request : input.all("request")) {
            List<String> words = new ArrayList<>(request);
            if (!cookies.isEmpty()) {
                words.addAll(List.of("Cookie", String.join("; ", cookies.values())));
            }
            HttpResponse<byte[]> response = service.send(words);
            if (response == null && service.hasEnded()) {
                throw new NoAnswer("ended, and gave no reply");
            }
            conversation.add(response == null ? null : new Reply(response.statusCode(), response.body(), settings));
            for (String cookie : response == null ? List.<String>of() : response.headers().allValues("set-cookie")) {
                cookies.put(cookie.replaceFirst("=.*", ""), cookie.replaceFirst(";.*", ""));
            }
        }
        return Ending.ofReplies(0, "a reply to each request", conversation.differences());
    }

    private Ending sendAll(Service service) throws InterruptedException, TimeoutException, NoAnswer {
        List<String> differences = new ArrayList<>();
        int call = 0;
        for (List<String> request : input.all("request")) {
            HttpResponse<byte[]> response = service.send(request);
            if (response == null && service.hasEnded()) {
                throw new NoAnswer("ended, and gave no reply");
            }
            if (response == null) {
                return Ending.ofFailedRequest("a connection that was closed with no reply");
            }
            Reply reply = new Reply(response.statusCode(), response.body(), settings);
            Integer code = reply.returnCode(!input.all("code_is_item").isEmpty());
            displayed = reply.displayed();
            if (code == null) {
                return Ending.ofFailedRequest("HTTP status " + reply.status);
            }
            if (input.all("endpoint").isEmpty()) {
                return Ending.ofReplies(code, "return code " + code + " (HTTP status " + reply.status + ")", List.of());
            }
            differences.addAll(new Replies(input, "Call").differences(++call, reply, code));
        }
        return Ending.ofReplies(0, "a reply to each call", differences);
    }
}
