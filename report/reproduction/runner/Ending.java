package lockstep;

import java.util.List;

/** How a port ended a case. */
final class Ending {
    final int status;
    /** It ended with an exception, or with a reply that stands for an abend. */
    final boolean fails;
    final String words;
    /** How the replies of a subprogram's service differ from the COBOL's results. */
    final List<String> inReplies;
    /** An exit status has only eight bits. */
    private final int mask;

    private Ending(int status, boolean fails, String words, List<String> inReplies, int mask) {
        this.status = status;
        this.fails = fails;
        this.words = words;
        this.inReplies = inReplies;
        this.mask = mask;
    }

    static Ending ofProcess(int status, boolean uncaught) {
        return new Ending(status, uncaught, uncaught ? "an uncaught exception" : "exit status " + status, List.of(), 0xff);
    }

    static Ending ofReplies(int returnCode, String words, List<String> differences) {
        return new Ending(returnCode, false, words, differences, -1);
    }

    static Ending ofFailedRequest(String words) {
        return new Ending(1, true, words, List.of(), -1);
    }

    boolean hasReturnCode(int code) {
        return !fails && status == (code & mask);
    }
}
