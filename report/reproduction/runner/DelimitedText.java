package lockstep;

import java.util.ArrayList;
import java.util.List;

/** Cuts delimited text into lines of values. A quote has a meaning only around a whole value, in which it is doubled. */
final class DelimitedText {
    private final String text;
    private final List<String> delimiters;
    /** Empty if there is none. */
    private final String quote;
    private int at;

    /** Each delimiter has a line of its own. */
    DelimitedText(String text, String delimiters, String quote) {
        this.text = text;
        this.delimiters = List.of(delimiters.split("\n"));
        this.quote = quote;
    }

    List<List<String>> lines(boolean skipsEmpty) {
        List<List<String>> lines = new ArrayList<>();
        while (at < text.length()) {
            int start = at;
            List<String> values = new ArrayList<>(List.of(value()));
            while (delimiters.stream().anyMatch(this::take)) {
                values.add(value());
            }
            if (at > start || !skipsEmpty) {
                lines.add(values);
            }
            take("\r");
            take("\n");
        }
        return lines;
    }

    private boolean take(String mark) {
        boolean isThere = !mark.isEmpty() && text.startsWith(mark, at);
        at += isThere ? mark.length() : 0;
        return isThere;
    }

    private boolean isAtEndOfValue() {
        boolean isDelimiter = delimiters.stream().anyMatch(delimiter -> text.startsWith(delimiter, at));
        return at >= text.length() || isDelimiter || text.startsWith("\n", at) || text.startsWith("\r\n", at);
    }

    private String value() {
        String start = take(quote) ? quoted() : "";
        int from = at;
        while (!isAtEndOfValue()) {
            at++;
        }
        return start + text.substring(from, at);
    }

    /** If more follows the closing quote, both quotes are part of the value. */
    private String quoted() {
        StringBuilder value = new StringBuilder();
        while (at < text.length()) {
            if (!take(quote)) {
                value.append(text.charAt(at++));
            } else if (take(quote)) {
                value.append(quote);
            } else {
                return isAtEndOfValue() ? value.toString() : quote + value + quote;
            }
        }
        throw new IllegalArgumentException("a value starts with " + quote + " and has none at its end");
    }
}
