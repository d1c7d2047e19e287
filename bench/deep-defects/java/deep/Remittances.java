package deep;

import static deep.Records.*;

import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The port of REMITCSV. Money is in cents. */
public final class Remittances {
    private enum Scan { START, PLAIN, QUOTED, AFTER_QUOTE }

    private record Amount(long cents, boolean credit) {}

    private static final int MAX_FIELDS = 5;
    private static final int MAX_INVOICES = 4;

    private final StringBuilder cash = new StringBuilder();
    private final Map<String, Long> invoices = new LinkedHashMap<>();
    private String batch = "";
    private LocalDate batchDate;
    private long batchCount;
    private long batchTotal;
    private long batchHash;

    public static void main(String[] args) throws IOException {
        System.exit(new Remittances().run());
    }

    int run() throws IOException {
        int returnCode = 0;
        int lineNumber = 0;
        for (String line : readLines("REMITIN")) {
            lineNumber++;
            try {
                line(cut(line, 120));
            } catch (Rejection rejection) {
                String reason = text(rejection.getMessage(), 8);
                System.out.println("REJECTED " + reason + " AT LINE " + digits(lineNumber, 7));
                returnCode = 4;
            }
        }
        if (!batch.isEmpty()) {
            System.out.println("BATCH " + text(batch, 6) + " HAS NO TRAILER");
            returnCode = 4;
        }
        write("CASHOUT", cash);
        return returnCode;
    }

    private void line(String line) throws Rejection {
        if (line.isEmpty() || line.startsWith("#")) return;
        List<String> fields = splitLine(line);
        String type = cut(fields.get(0), 60);
        if (type.equals("H") && batch.isEmpty()) header(fields);
        else if (type.equals("D") && !batch.isEmpty()) detail(fields);
        else if (type.equals("T") && !batch.isEmpty()) trailer(fields);
        else throw new Rejection("SEQUENCE");
    }

    private static List<String> splitLine(String line) throws Rejection {
        List<String> fields = new ArrayList<>();
        StringBuilder field = new StringBuilder();
        Scan scan = Scan.START;
        for (char next : line.toCharArray()) {
            if (scan == Scan.QUOTED) {
                if (next == '"') scan = Scan.AFTER_QUOTE;
                else field.append(next);
            } else if (next == ',') {
                fields.add(field.toString());
                if (fields.size() == MAX_FIELDS) throw new Rejection("FIELDS");
                field.setLength(0);
                scan = Scan.START;
            } else if (scan == Scan.AFTER_QUOTE) {
                if (next != '"') throw new Rejection("QUOTE");
                field.append(next);
                scan = Scan.QUOTED;
            } else if (scan == Scan.START && next == '"') {
                scan = Scan.QUOTED;
            } else if (scan == Scan.PLAIN || next != ' ') {
                field.append(next);
                scan = Scan.PLAIN;
            }
            if (field.length() > 60) throw new Rejection("LENGTH");
        }
        if (scan == Scan.QUOTED) throw new Rejection("QUOTE");
        fields.add(field.toString());
        while (fields.size() < MAX_FIELDS) fields.add("");
        return fields;
    }

    private void header(List<String> fields) throws Rejection {
        String day = fields.get(2);
        batchDate = day.matches("\\d{4}-\\d\\d-\\d\\d") ? date(day.replace("-", "")) : null;
        String name = cut(fields.get(1), 6);
        if (batchDate == null || name.isEmpty()) throw new Rejection("HEADER");
        batch = name;
        batchCount = 0;
        batchTotal = 0;
        batchHash = 0;
    }

    private void detail(List<String> fields) throws Rejection {
        String payer = cut(fields.get(1), 60);
        String account = fields.get(2);
        Amount paid = amount(fields.get(3));
        if (payer.isEmpty()) throw new Rejection("PAYER");
        if (!account.matches("\\d{8}")) throw new Rejection("ACCOUNT");
        if (paid == null || paid.cents() <= 0) throw new Rejection("AMOUNT");
        List<String> items = unstring(fields.get(4), ";");
        invoices.clear();
        for (String item : items) invoice(text(item, 30));
        applyCash(payer, account, paid.cents());
    }

    private void invoice(String item) throws Rejection {
        List<String> parts = unstring(item, "=");
        String number = part(parts, 0, 10);
        Amount amount = amount(part(parts, 1, 60));
        if (number.isEmpty() || parts.get(0).length() > 10 || amount == null) throw new Rejection("INVOICE");
        if (amount.credit() && !number.startsWith("CN")) throw new Rejection("CREDIT");
        if (invoices.size() == MAX_INVOICES) throw new Rejection("TOO-MANY");
        if (invoices.putIfAbsent(number, amount.cents()) != null) throw new Rejection("TWICE");
    }

    private void applyCash(String payer, String account, long paid) {
        String prefix = dateDigits(batchDate) + account + text(payer.toUpperCase(Locale.ROOT), 18);
        batchCount++;
        batchTotal += paid;
        batchHash = (batchHash + Long.parseLong(account)) % 100_000_000;
        long billed = 0;
        for (Map.Entry<String, Long> invoice : invoices.entrySet()) {
            billed += invoice.getValue();
            writeCash(prefix + "APPL", invoice.getKey(), invoice.getValue());
        }
        writeCash(prefix + action(billed, billed - paid), "", billed - paid);
    }

    private static String action(long billed, long shortage) {
        if (shortage == 0) return "FULL";
        if (shortage < 0) return "OVER";
        long tolerance = rounded(billed * 2, 100);
        return shortage <= tolerance && shortage <= 2500 ? "WOFF" : "SHRT";
    }

    private void writeCash(String start, String invoice, long cents) {
        cash.append(start).append(text(invoice, 10)).append(cents < 0 ? '-' : '+').append(digits(cents, 11));
    }

    private void trailer(List<String> fields) throws Rejection {
        String name = batch;
        batch = "";
        Amount count = amount(fields.get(1));
        Amount total = amount(fields.get(2));
        String hash = cut(fields.get(3), 60);
        if (count == null || count.cents() != batchCount * 100) throw new Rejection("COUNT");
        if (total == null || total.cents() != batchTotal) throw new Rejection("TOTAL");
        if (!hash.matches("\\d{8}") || Long.parseLong(hash) != batchHash) throw new Rejection("HASH");
        System.out.println("BATCH " + text(name, 6) + " IS IN BALANCE");
    }

    /** Gives null for a bad amount. */
    private static Amount amount(String field) {
        String word = field.split(" ", -1)[0];
        boolean credit = word.endsWith("CR");
        String number = credit ? word.substring(0, word.length() - 2) : word;
        if (!number.matches(",*(\\d,*){1,7}(\\.\\d{0,2})?")) return null;
        String plain = number.replace(",", "");
        long cents = new BigDecimal(plain).movePointRight(2).longValue();
        return new Amount(credit ? -cents : cents, credit);
    }
}
