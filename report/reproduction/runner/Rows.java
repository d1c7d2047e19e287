package lockstep;

import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads a file that a port keeps in another form. Each row has its values by their places, such as items[0].price. */
final class Rows {
    static final class Value {
        /** Without trailing spaces. That of null is empty. */
        final String text;
        /** Whether it is a number by its own type, and not text. */
        final boolean isNumber;
        /** Whether it is a list or an object. */
        final boolean holdsOthers;

        Value(String text, boolean isNumber, boolean holdsOthers) {
            int end = text.length();
            while (end > 0 && text.charAt(end - 1) == ' ') {
                end--;
            }
            this.text = text.substring(0, end);
            this.isNumber = isNumber;
            this.holdsOthers = holdsOthers;
        }
    }

    private final List<String> form;
    private final String encoding;
    private final Charset charset;
    private final List<List<String>> portFields;

    /**
     * The form is: json; json-array; csv, delimiters, quote, empty lines, columns to skip, header or columns;
     * or copybook, framing, length.
     */
    Rows(List<String> form, String encoding, List<List<String>> portFields) {
        this.form = form;
        this.encoding = encoding;
        this.charset = Charset.isSupported(encoding) ? Charset.forName(encoding) : StandardCharsets.ISO_8859_1;
        this.portFields = portFields;
    }

    /** The data has one character for each byte. Throws an IllegalArgumentException if it does not have the form. */
    List<Map<String, Value>> read(String data) {
        if (form.get(0).equals("copybook")) {
            return records(data);
        }
        String text = decode(data, charset).replaceFirst("\\A\\ufeff", "");
        if (form.get(0).equals("csv")) {
            return delimited(text);
        }
        if (form.get(0).equals("json-array") && !text.isBlank()) {
            return new JsonRows(text).array();
        }
        List<Map<String, Value>> rows = new ArrayList<>();
        for (String line : text.split("\n")) {
            if (!line.isBlank()) {
                rows.add(new JsonRows(line).only());
            }
        }
        return rows;
    }

    private static String decode(String bytes, Charset charset) {
        return new String(bytes.getBytes(StandardCharsets.ISO_8859_1), charset);
    }

    private List<Map<String, Value>> delimited(String text) {
        List<List<String>> lines = new DelimitedText(text, form.get(1), form.get(2)).lines(form.get(3).equals("skip"));
        lines.replaceAll(cells -> cells.subList(Math.min(cells.size(), Integer.parseInt(form.get(4))), cells.size()));
        boolean hasHeader = form.get(5).equals("header") && !lines.isEmpty();
        List<String> columns = hasHeader ? lines.remove(0) : form.subList(6, form.size());
        List<Map<String, Value>> rows = new ArrayList<>();
        for (List<String> cells : lines) {
            if (!columns.isEmpty() && cells.size() > columns.size()) {
                throw new IllegalArgumentException("a line has " + cells.size() + " values for " + columns.size() + " columns");
            }
            Map<String, Value> row = new HashMap<>();
            for (int at = 0; at < cells.size(); at++) {
                row.put(columns.isEmpty() ? "" + (at + 1) : columns.get(at), new Value(cells.get(at), false, false));
            }
            rows.add(row);
        }
        return rows;
    }

    /** Each record has the fields of all the port's layouts. */
    private List<Map<String, Value>> records(String data) {
        int length = Integer.parseInt(form.get(2));
        String framing = form.get(1).matches("fixed|lines") ? form.get(1) : form.get(1) + "-padded";
        List<Map<String, Value>> rows = new ArrayList<>();
        for (Records.Line line : new Records(length, encoding.startsWith("IBM")).split(data, framing)) {
            if (!decode(line.text.substring(length), charset).isBlank()) {
                throw new IllegalArgumentException("a record is longer than " + length + " bytes");
            }
            Map<String, Value> row = new HashMap<>();
            for (List<String> words : portFields) {
                Field field = new Field(words, charset);
                String bytes = field.bytesIn(line.text);
                boolean isNational = words.get(3).equals("national");
                String text = decode(bytes, isNational ? StandardCharsets.UTF_16BE : charset);
                BigDecimal number = isNational || (text.isBlank() && !words.get(3).endsWith("binary")) ? null : field.value(bytes);
                row.put(field.name, new Value(number == null ? text : number.toPlainString(), number != null, false));
            }
            rows.add(row);
        }
        return rows;
    }
}
