package deep;

import static deep.Records.*;

import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The port of EDIORDER. Money is in cents. */
public final class EdiOrders {
    private enum State { OUTSIDE, AFTER_UNH, HEADING, LINE }

    private static final class Line {
        String item;
        long quantity;
        long price;
        long percent;
    }

    private static final int MAX_LINES = 5;
    private static final Pattern NUMBER = Pattern.compile("(\\d{1,5})(?:[.,](\\d{0,2}))?");

    private final StringBuilder orders = new StringBuilder();
    private final List<Line> lines = new ArrayList<>();
    private State state = State.OUTSIDE;
    private int recordNumber;
    private int skipped;
    private int returnCode;
    private int segments;
    private String reference;
    private String orderNumber;
    private String buyer;
    private boolean rush;
    private LocalDate delivery;

    public static void main(String[] args) throws IOException {
        System.exit(new EdiOrders().run());
    }

    int run() throws IOException {
        for (String record : read("EDIIN", 80)) segment(record);
        dropOpenMessage();
        System.out.println("READ " + digits(recordNumber, 7) + " SKIPPED " + digits(skipped, 7));
        write("ORDOUT", orders);
        return returnCode;
    }

    private void segment(String record) {
        recordNumber++;
        if (state == State.OUTSIDE && !record.startsWith("UNH+")) {
            skipped++;
            return;
        }
        segments++;
        try {
            dispatch(splitSegment(record));
        } catch (Rejection rejection) {
            reject(rejection.getMessage());
        }
    }

    private static List<String> splitSegment(String record) throws Rejection {
        String plain = record.replaceAll("\\?[?+:']", "  ");
        int end = plain.indexOf('\'');
        if (end < 3) throw new Rejection("SYNTAX");
        List<String> elements = unstring(plain.substring(0, end), "\\+");
        if (elements.size() > 4) throw new Rejection("ELEMENTS");
        return elements;
    }

    private void dispatch(List<String> elements) throws Rejection {
        String tag = part(elements, 0, 4);
        String first = part(elements, 1, 35);
        String second = part(elements, 2, 35);
        switch (tag) {
            case "UNH" -> messageHeader(first, second);
            case "BGM" -> beginning(first, second);
            case "DTM" -> deliveryDate(first);
            case "NAD" -> party(first, second);
            case "LIN" -> lineItem(first, part(elements, 3, 35));
            case "QTY", "PRI", "PCD" -> lineDetail(tag, first);
            case "UNT" -> messageTrailer(first, second);
            case "FTX" -> { }
            default -> throw new Rejection("SEQUENCE");
        }
    }

    private void expect(State... allowed) throws Rejection {
        if (!List.of(allowed).contains(state)) throw new Rejection("SEQUENCE");
    }

    private void messageHeader(String messageReference, String type) throws Rejection {
        dropOpenMessage();
        reference = cut(messageReference, 8);
        segments = 1;
        lines.clear();
        delivery = null;
        buyer = "";
        if (reference.isEmpty() || !component(type, 0).equals("ORDERS")) throw new Rejection("HEADER");
        state = State.AFTER_UNH;
    }

    private void beginning(String document, String number) throws Rejection {
        expect(State.AFTER_UNH);
        orderNumber = cut(number, 10);
        if (orderNumber.isEmpty()) throw new Rejection("ORDER-NO");
        rush = document.equals("224");
        if (!rush && !document.equals("220")) throw new Rejection("DOCUMENT");
        state = State.HEADING;
    }

    private void deliveryDate(String composite) throws Rejection {
        expect(State.HEADING);
        if (!component(composite, 0).equals("2")) return;
        delivery = date(component(composite, 1));
        if (delivery == null || !component(composite, 2).equals("102")) throw new Rejection("DATE");
    }

    private void party(String role, String composite) throws Rejection {
        expect(State.HEADING);
        if (role.equals("BY")) buyer = cut(component(composite, 0), 13);
    }

    private void lineItem(String number, String composite) throws Rejection {
        expect(State.HEADING, State.LINE);
        if (buyer.isEmpty()) throw new Rejection("NO-BUYER");
        if (hundredths(number) != (lines.size() + 1) * 100L) throw new Rejection("LINE-NO");
        if (lines.size() == MAX_LINES) throw new Rejection("TOO-LONG");
        Line line = new Line();
        line.item = component(composite, 0);
        if (line.item.isEmpty() || !component(composite, 1).matches("EN|SA")) throw new Rejection("ITEM");
        lines.add(line);
        state = State.LINE;
    }

    private void lineDetail(String tag, String composite) throws Rejection {
        expect(State.LINE);
        String qualifier = component(composite, 0);
        String number = component(composite, 1);
        long value = hundredths(number);
        if (value < 0) throw new Rejection("NUMBER");
        Line line = lines.get(lines.size() - 1);
        if (tag.equals("QTY") && qualifier.equals("21") && number.matches("\\d+")) {
            line.quantity = value / 100;
        } else if (tag.equals("PRI") && qualifier.equals("AAA")) {
            line.price = value;
        } else if (tag.equals("PCD") && qualifier.equals("1") && value <= 6000) {
            line.percent = value;
        } else {
            throw new Rejection("DETAIL");
        }
    }

    private void messageTrailer(String count, String endReference) throws Rejection {
        expect(State.LINE);
        if (hundredths(count) != segments * 100L) throw new Rejection("COUNT");
        if (!cut(endReference, 8).equals(reference)) throw new Rejection("REF");
        for (Line line : lines) {
            if (line.quantity == 0 || line.price == 0) throw new Rejection("UNPRICED");
        }
        writeOrder();
        state = State.OUTSIDE;
    }

    private void writeOrder() {
        long total = 0;
        for (Line line : lines) {
            long gross = line.quantity * line.price;
            long net = gross - rounded(gross * line.percent, 10_000);
            total += net;
            String fields = text(line.item, 14) + digits(line.quantity, 5) + digits(net, 13);
            orders.append(text("L" + text(orderNumber, 10) + fields, 50));
        }
        orders.append('H').append(text(orderNumber, 10)).append(text(buyer, 13)).append(rush ? 'Y' : 'N');
        orders.append(dateDigits(delivery)).append(digits(total, 13)).append(digits(freight(total), 4));
    }

    private long freight(long total) {
        if (rush) return 2500;
        return total < 75_000 ? 1250 : 0;
    }

    private void reject(String reason) {
        System.out.println("REJECTED " + text(reason, 8) + " AT RECORD " + digits(recordNumber, 7));
        returnCode = 4;
        state = State.OUTSIDE;
    }

    private void dropOpenMessage() {
        if (state != State.OUTSIDE) reject("NO-UNT");
    }

    private static String component(String composite, int index) {
        return part(unstring(composite, ":"), index, 14);
    }

    /** Gives -1 for a bad number. */
    private static long hundredths(String number) {
        Matcher match = NUMBER.matcher(number);
        if (!match.matches()) return -1;
        String decimals = match.group(2) == null ? "" : match.group(2);
        return Long.parseLong(match.group(1) + (decimals + "00").substring(0, 2));
    }
}
