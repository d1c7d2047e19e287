package lockstep;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** A port that is a service, started for one case on a free port of the loopback. */
final class Service implements AutoCloseable {
    private static final int POLL_MS = 25;
    /** A service listens a little before its start is over. */
    private static final int QUIET_MS = 300;
    private static final int MOST_QUIET_TRIES = 10;
    /** The JDK's client sets these itself. */
    private static final Set<String> OWN_HEADERS = Set.of("connection", "content-length", "expect", "host", "upgrade");

    private final HttpClient client = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).proxy(HttpClient.Builder.NO_PROXY).build();
    private final String token = System.getenv().getOrDefault("LOCKSTEP_SERVICE_TOKEN", "").strip();
    private final Sheet settings;
    private final Path caseFolder;
    private final int port;
    private final Process process;
    private String host;

    Service(Sheet settings, ProcessBuilder launcher, Path caseFolder) throws IOException, CannotRun {
        this.settings = settings;
        this.caseFolder = caseFolder;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        launcher.command().replaceAll(word -> word.replace("{port}", "" + port));
        launcher.environment().replaceAll((name, value) -> value.replace("{port}", "" + port));
        try {
            process = launcher.start();
        } catch (IOException refused) {
            throw new CannotRun("the port does not start: " + refused.getMessage());
        }
    }

    /** Returns null, or why it is not ready. */
    String awaitReady() throws InterruptedException {
        long seconds = Long.parseLong(settings.word("service"));
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(seconds);
        while (System.nanoTime() < deadline) {
            if (process.waitFor(POLL_MS, TimeUnit.MILLISECONDS)) {
                return "the service ended with exit status " + process.exitValue() + " before it was ready";
            }
            if (listens() && succeeds("ready")) {
                awaitQuiet();
                return null;
            }
        }
        return "the service was not ready within " + seconds + " s";
    }

    private void awaitQuiet() throws InterruptedException {
        Object before = null;
        for (int tries = 0; tries < MOST_QUIET_TRIES && !process.info().totalCpuDuration().equals(before); tries++) {
            before = process.info().totalCpuDuration();
            Thread.sleep(QUIET_MS);
        }
    }

    private boolean listens() {
        for (String address : host == null ? List.of("127.0.0.1", "[::1]") : List.<String>of()) {
            try (Socket socket = new Socket()) {
                socket.connect(new InetSocketAddress(address, port));
                host = address;
                break;
            } catch (IOException notYet) {
                // It may listen on the other address, or later.
            }
        }
        return host != null;
    }

    /** Sends the request with this key, if there is one. */
    boolean succeeds(String key) throws InterruptedException {
        try {
            HttpResponse<byte[]> reply = settings.all(key).isEmpty() ? null : send(settings.words(key));
            return reply == null ? settings.all(key).isEmpty() : reply.statusCode() / 100 == 2;
        } catch (TimeoutException silent) {
            return false;
        }
    }

    /** The path of the case, in a URL and in JSON, as report/reproduction/sheet.ts stands in for it. */
    private String withCaseFolder(String text) {
        String path = caseFolder.toString();
        String inUrl = URLEncoder.encode(path, StandardCharsets.UTF_8).replace("+", "%20");
        return text.replace("%2F%00case", inUrl).replace("/\\u0000case", path.replace("\\", "\\\\").replace("\"", "\\\""));
    }

    /** The words are: method, URL, `body` or `none`, the body, and headers in pairs. Null if the connection ends with no reply. */
    HttpResponse<byte[]> send(List<String> words) throws InterruptedException, TimeoutException {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create("http://" + host + ":" + port + withCaseFolder(words.get(1))));
        boolean hasBody = words.get(2).equals("body");
        request.method(words.get(0), hasBody ? HttpRequest.BodyPublishers.ofString(withCaseFolder(words.get(3))) : HttpRequest.BodyPublishers.noBody());
        for (int at = 4; at < words.size(); at += 2) {
            if (OWN_HEADERS.stream().noneMatch(words.get(at)::equalsIgnoreCase)) {
                request.header(words.get(at), words.get(at + 1).replace("{token}", token));
            }
        }
        try {
            long seconds = Long.parseLong(settings.word("seconds"));
            return client.sendAsync(request.build(), HttpResponse.BodyHandlers.ofByteArray()).get(seconds, TimeUnit.SECONDS);
        } catch (ExecutionException closed) {
            return null;
        }
    }

    /** Asked after a connection has ended with no reply. */
    boolean hasEnded() throws InterruptedException {
        return process.waitFor(1, TimeUnit.SECONDS);
    }

    @Override
    public void close() throws InterruptedException {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly().waitFor();
    }
}
