package deep;

import static deep.Records.*;

import java.io.IOException;
import java.time.LocalDate;
import java.time.temporal.TemporalAdjusters;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The port of POMATCH. Money is in cents, and rates are in ten-thousandths. */
public final class InvoiceMatch {
    private record Vendor(String id, String currency, char terms, long period, long tolerance) {}

    private record Rate(String currency, long from, long to, long value) {}

    private record Order(String vendor, long date, String item, long quantity, long price, boolean open) {}

    private static final int MAX_VENDORS = 20;
    private static final int MAX_RATES = 12;

    private final Vendor[] vendors = new Vendor[MAX_VENDORS];
    private final List<Rate> rates = new ArrayList<>();
    private final Map<Long, Order> orders = new HashMap<>();
    private final Deque<String> receipts = new ArrayDeque<>();
    private int vendorCount;
    private long orderNumber = -1;
    private Order order;
    private long received;
    private long billed;
    private long lastDelivery;
    private long ignored;
    private long total;

    public static void main(String[] args) throws IOException {
        System.exit(new InvoiceMatch().run());
    }

    int run() throws IOException {
        for (String record : read("VENDORS", 20)) storeVendor(record);
        for (String record : read("FXRATES", 30)) storeRate(record);
        for (String record : read("POMAST", 40)) storeOrder(record);
        receipts.addAll(read("RECEIPTS", 30));
        StringBuilder vouchers = new StringBuilder();
        int returnCode = 0;
        for (String invoice : read("INVOICES", 50)) {
            if (zoned(invoice, 0, 6) != orderNumber) newOrder(zoned(invoice, 0, 6));
            String result;
            try {
                result = text("", 8) + match(invoice);
            } catch (Rejection hold) {
                result = text(hold.getMessage(), 8) + digits(0, 19);
                returnCode = 4;
            }
            vouchers.append(text(invoice.substring(0, 14) + result, 50));
        }
        System.out.println("VOUCHERED " + digits(total, 17) + " IGNORED " + digits(ignored, 7));
        write("VOUCHERS", vouchers);
        return returnCode;
    }

    private void storeVendor(String record) {
        String id = record.substring(0, 5);
        if (record.charAt(5) != 'A' || cut(id, 5).isEmpty()) return;
        if (vendorCount == MAX_VENDORS) {
            System.out.println("VENDOR TABLE FULL AT " + id);
            return;
        }
        vendors[vendorCount++] =
            new Vendor(id, record.substring(6, 9), record.charAt(9), zoned(record, 10, 12), zoned(record, 12, 14));
    }

    private void storeRate(String record) {
        Rate rate = new Rate(record.substring(0, 3), zoned(record, 3, 11), zoned(record, 11, 19), zoned(record, 19, 26));
        if (rate.value() == 0 || rate.to() < rate.from()) return;
        if (rates.size() == MAX_RATES) System.out.println("RATE TABLE FULL AT " + rate.currency());
        else rates.add(rate);
    }

    private void storeOrder(String record) {
        Order stored = new Order(record.substring(6, 11), zoned(record, 11, 19), record.substring(19, 25),
            zoned(record, 25, 30), zoned(record, 30, 37), record.charAt(37) == 'O');
        orders.put(zoned(record, 0, 6), stored);
    }

    private void newOrder(long number) {
        orderNumber = number;
        order = orders.get(number);
        received = 0;
        billed = 0;
        lastDelivery = 0;
        while (!receipts.isEmpty() && zoned(receipts.peek(), 0, 6) <= number) {
            String receipt = receipts.remove();
            if (zoned(receipt, 0, 6) == number && order != null) takeReceipt(receipt);
            else ignored++;
        }
    }

    private void takeReceipt(String receipt) {
        long day = zoned(receipt, 6, 14);
        long quantity = zoned(receipt, 21, 26);
        boolean sameItem = receipt.substring(14, 20).equals(order.item());
        if (date(receipt.substring(6, 14)) == null || day < order.date() || !sameItem) {
            ignored++;
        } else if (receipt.charAt(20) == 'D') {
            received += quantity;
            lastDelivery = Math.max(lastDelivery, day);
        } else if (receipt.charAt(20) == 'R' && quantity <= received) {
            received -= quantity;
        } else {
            ignored++;
        }
    }

    private String match(String invoice) throws Rejection {
        if (order == null) throw new Rejection("NO-ORDER");
        Vendor vendor = findVendor(invoice.substring(14, 19));
        LocalDate dated = date(invoice.substring(19, 27));
        String currency = invoice.substring(27, 30);
        long quantity = zoned(invoice, 30, 35);
        long price = zoned(invoice, 35, 42);
        long amount = quantity * price;
        if (!order.open()) throw new Rejection("CLOSED");
        if (!currency.equals(vendor.currency())) throw new Rejection("CURRENCY");
        if (received == 0) throw new Rejection("NO-GOODS");
        if (dated == null || zoned(invoice, 19, 27) < lastDelivery) throw new Rejection("DATE");
        if (billed + quantity > Math.min(received, order.quantity())) throw new Rejection("QUANTITY");
        if (price > rounded(order.price() * (1000 + vendor.tolerance()), 1000)) throw new Rejection("PRICE");
        if (amount == 0 || amount > 25_000_000) throw new Rejection("APPROVAL");
        long dollarAmount = rounded(amount * findRate(currency), 10_000);
        billed += quantity;
        total += dollarAmount;
        return dateDigits(dueDate(dated, vendor)) + digits(dollarAmount, 11);
    }

    private Vendor findVendor(String id) throws Rejection {
        if (!id.equals(order.vendor()) || cut(id, 5).isEmpty()) throw new Rejection("PAYEE");
        for (int at = 0; at < vendorCount; at++) {
            if (vendors[at].id().equals(id)) return vendors[at];
        }
        throw new Rejection("VENDOR");
    }

    private long findRate(String currency) throws Rejection {
        if (currency.equals("USD")) return 10_000;
        for (Rate rate : rates) {
            boolean inForce = rate.from() <= lastDelivery && lastDelivery <= rate.to();
            if (inForce && rate.currency().equals(currency)) return rate.value();
        }
        throw new Rejection("NO-RATE");
    }

    private static LocalDate dueDate(LocalDate dated, Vendor vendor) {
        return switch (vendor.terms()) {
            case 'D' -> dated.plusDays(vendor.period());
            case 'M' -> addMonths(dated, vendor.period());
            default -> dated;
        };
    }

    private static LocalDate addMonths(LocalDate dated, long months) {
        LocalDate due = dated.plusMonths(months);
        return dated.getDayOfMonth() == dated.lengthOfMonth() ? due.with(TemporalAdjusters.lastDayOfMonth()) : due;
    }
}
