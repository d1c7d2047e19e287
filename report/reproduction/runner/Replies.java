package lockstep;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Holds the replies of a subprogram's service to what each call of the COBOL left in its arguments. */
final class Replies {
    private final Sheet input;
    private final String noun;

    /** `noun` is what a message calls one of them. */
    Replies(Sheet input, String noun) {
        this.input = input;
        this.noun = noun;
    }

    /** Null if the reply has no place for the item. */
    private String pathOf(String item, Reply reply) {
        for (List<String> place : input.about("place", item)) {
            String path = place.get(0);
            return reply.values.containsKey(path) ? path : reply.values.keySet().stream().filter(path::equalsIgnoreCase).findFirst().orElse(null);
        }
        for (String name : input.about("alike", item).get(0)) {
            for (String path : reply.values.keySet()) {
                if (path.replaceFirst(".*\\.", "").replaceAll("[^\\p{L}\\d]", "").toLowerCase(Locale.ROOT).equals(name)) {
                    return path;
                }
            }
        }
        return null;
    }

    /** A spelling is `=` and a text, or `#` and a whole number that stands for digits. The tolerance of text is `text`. */
    private static boolean isSpelt(String actual, String spelling, String tolerance) {
        String expected = spelling.substring(1);
        if (actual.replaceFirst(" +\\z", "").equals(expected)) {
            return true;
        }
        try {
            BigDecimal gap = new BigDecimal(actual.strip()).subtract(new BigDecimal(expected)).abs();
            return !tolerance.equals("text") && gap.compareTo(new BigDecimal(tolerance)) <= 0;
        } catch (NumberFormatException noNumber) {
            return false;
        }
    }

    /** Each `want` has: the item, its tolerance, whether a reply may leave it out, and its spellings. */
    List<String> differences(int call, Reply reply, int returnCode) {
        List<String> found = new ArrayList<>();
        for (List<String> want : input.about("want", "" + call)) {
            String item = want.get(0);
            String tolerance = want.get(1);
            List<String> spellings = want.subList(3, want.size());
            String actual = item.equals(Reply.CODE) ? "" + returnCode : reply.set.get(item);
            String path = actual == null ? pathOf(item, reply) : null;
            // A number that is null is left as it was.
            if (path != null && (tolerance.equals("text") || !reply.values.get(path).isEmpty())) {
                actual = reply.values.get(path);
            }
            String given = actual;
            if (given == null ? want.get(2).equals("needed") : spellings.stream().noneMatch(one -> isSpelt(given, one, tolerance))) {
                String expected = spellings.isEmpty() ? "no value" : '"' + spellings.get(0).substring(1) + '"';
                String place = path == null ? "" : " (" + (path.isEmpty() ? "$" : path) + ")";
                found.add(noun + " " + call + ", " + item + place + ": expected " + expected + ", actual " + (given == null ? "none" : '"' + given + '"'));
            }
        }
        return found;
    }
}
