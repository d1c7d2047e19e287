import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.*;

/** The methods that the tests of the driver call. */
public class Shop {
  enum Tier { GOLD, BASIC }
  record Line(String code, short quantity, BigDecimal price, List<Integer> weeks) {}
  record Customer(String name, Tier tier) {}
  record Order(long id, Customer customer, LocalDate due, boolean paid, double rate, BigInteger serial,
      LocalDateTime stamp, List<Line> lines) {}

  static class Keyed { protected Long id; }
  static final class FixedCustomer {
    private final Tier tier;
    private final String name;
    FixedCustomer(String name, Tier tier) { this.name = name; this.tier = tier; }
  }
  static class LineBean { public String code; public Integer qty; public Double price; public int[] weeks; }
  static class OrderBean extends Keyed {
    private FixedCustomer customer;
    private LocalDate due;
    private Boolean paid;
    private float rate;
    private String serial;
    private LocalDateTime stamp;
    private LineBean[] items;
    public Boolean isPaid() { return paid; }
    public void setPaid(Boolean paid) { this.paid = paid; }
  }

  static Order record(Order order) { return order; }
  static OrderBean bean(OrderBean order) { return order; }
  static Map<String, Object> map(Map<String, Object> order) { return new HashMap<>(order); }
  static Optional<Order> optional(Optional<Order> order) { return order; }

  static final class Span {
    final int low;
    final int high;
    Span(int high, int low) { this.high = high; this.low = low; }
  }
  static class Box<T> { T value; }
  static class Cart { int qty; int due; }
  record Qty(int qty) {}
  record Due(int due) {}
  record Odd(int pieces) {}
  record Bill(int due, String note) {}
  record Inner(Qty part) {}
  interface Outcome {}
  record Good(int due) implements Outcome {}

  static int low(Span span) { return span.low; }
  static void fill(Cart cart) { cart.due = cart.qty * 3; }
  static void holders(int[] qty, Box<Integer> due, StringBuilder note) { due.value = qty[0]++; note.append("!"); }
  static void sort(List<Integer> all) { Collections.sort(all); }
  static void grow(List<Integer> all) { all.add(7); }
  static void drop(List<Integer> all) { all.remove(0); }
  static void put(Map<String, Integer> cart) { cart.put("due", cart.get("qty") + cart.get("L-QTY")); }
  static int size(List<Integer> all) { return all.size(); }
  static int rate(Map<String, Integer> rates) { return rates.get("B"); }
  static int unordered(Set<Integer> all) { return 0; }
  static int cast(Map<String, Object> cart) { return ((BigDecimal) cart.get("qty")).intValue(); }
  static Bill bill(Qty qty) { return new Bill(qty.qty(), "OK"); }
  static Due due(Qty qty) { return new Due(qty.qty()); }
  static int odd(Odd odd) { return odd.pieces(); }
  static int inner(Inner inner) { return inner.part().qty(); }
  static Outcome outcome(int qty) { return new Good(qty); }
  static int same(int qty) { return qty; }
  static long negative(int qty) { return -qty; }
  static double tenths(int qty) { return qty / 10.0; }
  static double sum(int qty) { return 0.1 + 0.2; }
  static double nan(int qty) { return Double.NaN; }
  static String word(int qty) { return "TOO LONG"; }
  static LocalDate next(LocalDate day) { return day == null ? null : day.plusDays(1); }
  static boolean not(boolean flag) { return !flag; }
  static int length(String text) { return text.length(); }
  static int lengths(List<String> texts) { return texts.get(0).length(); }
}
