package lockstep;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads JSON objects into rows. The JDK has no reader of JSON. */
final class JsonRows {
    private static final Pattern LITERAL = Pattern.compile("true|false|null|(-?(?:0|[1-9]\\d*)(?:\\.\\d+)?(?:[eE][+-]?\\d+)?)");
    private static final String ESCAPES = "\"\\/bfnrt";
    private static final String ESCAPED = "\"\\/\b\f\n\r\t";

    private final String text;
    private int at;

    JsonRows(String text) {
        this.text = text;
    }

    /** The text is one object. */
    Map<String, Rows.Value> only() {
        Map<String, Rows.Value> row = row();
        require(peek() < 0);
        return row;
    }

    /** The text is any one value, which has the place "". */
    Map<String, Rows.Value> any() {
        Map<String, Rows.Value> row = new HashMap<>();
        value(row, "");
        require(peek() < 0);
        return row;
    }

    /** The text is an array of objects. */
    List<Map<String, Rows.Value>> array() {
        List<Map<String, Rows.Value>> rows = new ArrayList<>();
        require(take('['));
        members(']', () -> rows.add(row()));
        require(peek() < 0);
        return rows;
    }

    private Map<String, Rows.Value> row() {
        Map<String, Rows.Value> row = new HashMap<>();
        require(peek() == '{');
        value(row, "");
        return row;
    }

    private void members(char end, Runnable member) {
        if (take(end)) {
            return;
        }
        do {
            member.run();
        } while (take(','));
        require(take(end));
    }

    private void value(Map<String, Rows.Value> row, String place) {
        Rows.Value value = new Rows.Value("a list or an object", false, true);
        if (take('{')) {
            members('}', () -> {
                String name = string();
                require(take(':'));
                value(row, place.isEmpty() ? name : place + "." + name);
            });
        } else if (take('[')) {
            int[] count = {0};
            members(']', () -> value(row, place + "[" + count[0]++ + "]"));
        } else {
            value = peek() == '"' ? new Rows.Value(string(), false, false) : literal();
        }
        require(row.put(place, value) == null);
    }

    private Rows.Value literal() {
        Matcher literal = LITERAL.matcher(text).region(at, text.length());
        require(literal.lookingAt());
        at = literal.end();
        return new Rows.Value(literal.group().equals("null") ? "" : literal.group(), literal.group(1) != null, false);
    }

    private String string() {
        require(take('"'));
        StringBuilder value = new StringBuilder();
        for (char mark = next(); mark != '"'; mark = next()) {
            require(mark >= ' ');
            value.append(mark == '\\' ? escaped(next()) : mark);
        }
        return value.toString();
    }

    private char escaped(char mark) {
        if (mark == 'u') {
            return (char) Integer.parseInt("" + next() + next() + next() + next(), 16);
        }
        require(ESCAPES.indexOf(mark) >= 0);
        return ESCAPED.charAt(ESCAPES.indexOf(mark));
    }

    private char next() {
        require(at < text.length());
        return text.charAt(at++);
    }

    /** The next character that is not white space, or -1. */
    private int peek() {
        while (at < text.length() && " \t\r\n".indexOf(text.charAt(at)) >= 0) {
            at++;
        }
        return at < text.length() ? text.charAt(at) : -1;
    }

    private boolean take(char mark) {
        boolean isThere = peek() == mark;
        at += isThere ? 1 : 0;
        return isThere;
    }

    private void require(boolean holds) {
        if (!holds) {
            String before = text.substring(Math.max(0, at - 40), Math.min(at + 1, text.length()));
            throw new IllegalArgumentException("it is not JSON with an object for each record, at the end of: " + before);
        }
    }
}
