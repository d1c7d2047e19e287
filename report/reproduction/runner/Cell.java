package lockstep;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;

/** One field of a record, with the values that a port which keeps the file in another form may have for it. */
final class Cell {
    private final String name;
    private final String portName;
    private final String place;
    private final String shown;
    private final List<String> accepted;

    /** The words are: the COBOL's name, the port's, the place in the row, the value that is due, and each accepted value. */
    Cell(List<String> words) {
        name = words.get(0);
        portName = words.get(1);
        place = words.get(2);
        shown = words.get(3);
        accepted = words.subList(4, words.size());
    }

    /** Null if the row has an accepted value. */
    String difference(Map<String, Rows.Value> row) {
        Rows.Value value = row.get(place);
        if (accepted.stream().anyMatch(word -> accepts(word.split(" ", 2), value))) {
            return null;
        }
        String actual = value == null ? "none" : '"' + value.text + '"';
        if (name.isEmpty()) {
            return portName + " in the port: expected none, actual " + actual;
        }
        return name + " (" + portName + " in the port): expected \"" + shown + "\", actual " + actual;
    }

    private static boolean accepts(String[] word, Rows.Value value) {
        if (value == null || word[0].equals("absent")) {
            return value == null && word[0].equals("absent");
        }
        try {
            return !value.holdsOthers && matches(word[0], word[1], value);
        } catch (NumberFormatException | ArithmeticException noNumber) {
            return false;
        }
    }

    private static boolean matches(String kind, String expected, Rows.Value value) {
        switch (kind) {
            case "number":
                String[] parts = expected.split(" ");
                return number(value.text).subtract(new BigDecimal(parts[0])).abs().compareTo(new BigDecimal(parts[1])) <= 0;
            case "bare":
                return value.isNumber && value.text.equals(expected);
            case "float":
                double own = number(value.text).doubleValue();
                return own == Double.parseDouble(expected) || own == Float.parseFloat(expected);
            case "double":
                return number(value.text).doubleValue() == Double.parseDouble(expected);
            case "date":
                return withoutZeroTime(value.text).equals(withoutZeroTime(expected));
            default:
                return value.text.equals(expected);
        }
    }

    private static BigDecimal number(String text) {
        BigDecimal number = new BigDecimal(text.strip());
        if (Math.abs(number.scale()) > 1000) {
            throw new NumberFormatException(text);
        }
        return number;
    }

    /** ISO 8601 lets a time leave out the parts at its end that are zero. */
    private static String withoutZeroTime(String date) {
        String cut = date.replace(' ', 'T').replaceFirst("(\\.\\d*?)0+$", "$1").replaceFirst("\\.$", "");
        return cut.replaceFirst("(\\d\\d:\\d\\d):00$", "$1").replaceFirst("T00:00$", "");
    }
}
