package lockstep;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** Holds the replies of an online program's port to those of the COBOL. */
final class Conversation {
    private final Sheet settings;
    private final Sheet input;
    /** Null stands for a request that the port failed. */
    private final List<Reply> replies = new ArrayList<>();

    Conversation(Sheet settings, Sheet input) {
        this.settings = settings;
        this.input = input;
    }

    static boolean isIn(Sheet input) {
        return !input.all("conversation").isEmpty();
    }

    void add(Reply reply) {
        replies.add(reply);
    }

    /** A line that does not start as an object does is the port's log. */
    Conversation addLines(byte[] stdout) {
        for (String line : new String(stdout, StandardCharsets.UTF_8).split("\n")) {
            if (line.stripLeading().startsWith("{")) {
                add(new Reply(200, line.getBytes(StandardCharsets.UTF_8), settings));
            }
        }
        return this;
    }

    private static boolean says(Reply reply, String name) {
        return !List.of("", "false").contains(reply.values.getOrDefault(name, ""));
    }

    private static String endingOf(Reply reply) {
        if (reply == null || reply.returnCode(true) == null || says(reply, "abend")) {
            return "abend";
        }
        return says(reply, "end") ? "end" : "none";
    }

    /** A method gives its COMMAREA back as bytes. */
    private void slice(Reply reply) {
        String hex = reply.values.getOrDefault("bytes", "");
        for (List<String> item : input.all("slice")) {
            int from = Math.min(hex.length(), 2 * Integer.parseInt(item.get(1)));
            reply.values.put(item.get(0), hex.substring(from, Math.min(hex.length(), from + 2 * Integer.parseInt(item.get(2)))));
        }
    }

    List<String> differences() {
        List<String> found = new ArrayList<>();
        List<List<String>> expected = input.all("reply");
        for (int at = 0; at < Math.min(expected.size(), replies.size()); at++) {
            Reply reply = replies.get(at);
            String ending = endingOf(reply);
            if (!ending.equals(expected.get(at).get(1))) {
                found.add("Reply " + (at + 1) + ", how it ends the transaction: expected " + expected.get(at).get(1) + ", actual " + ending);
            } else if (!ending.equals("abend")) {
                slice(reply);
                found.addAll(new Replies(input, "Reply").differences(at + 1, reply, 0));
            }
        }
        if (expected.size() != replies.size()) {
            found.add("Replies: expected " + expected.size() + ", actual " + replies.size());
        }
        return found;
    }
}
