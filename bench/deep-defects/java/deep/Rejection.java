package deep;

/** Ends the work on one record or command. Its message is the reason that the COBOL gives. */
final class Rejection extends Exception {
    private static final long serialVersionUID = 1L;

    Rejection(String reason) {
        super(reason, null, false, false);
    }
}
