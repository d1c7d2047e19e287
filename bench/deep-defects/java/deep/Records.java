package deep;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;

/** Files and fields as the COBOL has them. A record is a string with one character for each byte. */
final class Records {
    private Records() {}

    static List<String> read(String dd, int length) throws IOException {
        String all = Files.readString(path(dd), ISO_8859_1);
        List<String> records = new ArrayList<>();
        for (int at = 0; at < all.length(); at += length) {
            records.add(all.substring(at, at + length));
        }
        return records;
    }

    static List<String> readLines(String dd) throws IOException {
        return Files.readAllLines(path(dd), ISO_8859_1);
    }

    static void write(String dd, CharSequence records) throws IOException {
        Files.writeString(path(dd), records, ISO_8859_1);
    }

    private static Path path(String dd) {
        return Path.of(System.getenv("DD_" + dd));
    }

    /** A MOVE to PIC X(width). */
    static String text(String value, int width) {
        return value.length() >= width ? value.substring(0, width) : value + " ".repeat(width - value.length());
    }

    /** The same without the padding, so that equals compares as COBOL does. */
    static String cut(String value, int width) {
        int end = Math.min(width, value.length());
        while (end > 0 && value.charAt(end - 1) == ' ') end--;
        return value.substring(0, end);
    }

    /** A MOVE to PIC 9(width). */
    static String digits(long value, int width) {
        String padded = "0".repeat(width) + Math.abs(value);
        return padded.substring(padded.length() - width);
    }

    /** A MOVE to PIC Z(n)9.99. */
    static String money(long cents, int width) {
        String plain = BigDecimal.valueOf(cents, 2).toPlainString();
        return " ".repeat(width - plain.length()) + plain;
    }

    static long zoned(String record, int from, int to) {
        return Long.parseLong(record.substring(from, to));
    }

    static long packed(String record, int from, int to) {
        long value = 0;
        for (int at = from; at < to - 1; at++) {
            value = value * 100 + (record.charAt(at) >> 4) * 10 + (record.charAt(at) & 15);
        }
        char last = record.charAt(to - 1);
        value = value * 10 + (last >> 4);
        return (last & 15) == 13 ? -value : value;
    }

    /** A quotient as ROUNDED stores it. */
    static long rounded(long dividend, long divisor) {
        return BigDecimal.valueOf(dividend).divide(BigDecimal.valueOf(divisor), RoundingMode.HALF_UP).longValue();
    }

    /** The parts that UNSTRING finds: a delimiter at the very end starts no further part. */
    static List<String> unstring(String value, String delimiterPattern) {
        List<String> parts = List.of(value.split(delimiterPattern, -1));
        int last = parts.size() - 1;
        return parts.get(last).isEmpty() ? parts.subList(0, last) : parts;
    }

    static String part(List<String> parts, int index, int width) {
        return index < parts.size() ? cut(parts.get(index), width) : "";
    }

    /** DATECHK: the date, or null if the shop does not accept it. */
    static LocalDate date(String yyyymmdd) {
        if (!yyyymmdd.matches("\\d{8}")) return null;
        int year = (int) zoned(yyyymmdd, 0, 4);
        int month = (int) zoned(yyyymmdd, 4, 6);
        int day = (int) zoned(yyyymmdd, 6, 8);
        if (year < 1901 || year > 2079 || month < 1 || month > 12) return null;
        return YearMonth.of(year, month).isValidDay(day) ? LocalDate.of(year, month, day) : null;
    }

    static String dateDigits(LocalDate date) {
        return date == null ? "00000000" : date.format(DateTimeFormatter.BASIC_ISO_DATE);
    }
}
