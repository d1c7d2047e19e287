package lockstep.calls;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What Java values come to, item by item, before it is put into a record. */
final class Stores {
  private static final class Store {
    final Item item;
    final int shift;
    final Object value;
    /** Null for a null value, and for one that the item cannot hold. */
    final byte[] bytes;

    Store(Item item, int shift, Object value, byte[] bytes) {
      this.item = item;
      this.shift = shift;
      this.value = value;
      this.bytes = bytes;
    }

    List<Integer> place() {
      return List.of(item.offset + shift, item.extent());
    }

    boolean isSame(Store other) {
      return other != null && (value == null) == (other.value == null) && Arrays.equals(bytes, other.bytes);
    }

    void apply(byte[] record) {
      byte[] stored = value == null ? Texts.blank(item) : bytes;
      if (stored == null) {
        System.err.println("The method gave " + value + " for " + item.name + ", which cannot hold it.");
        stored = Scalar.mark(item);
      }
      System.arraycopy(stored, 0, record, item.offset + shift, stored.length);
    }
  }

  private final Map<List<Integer>, Store> stores = new LinkedHashMap<>();
  private final List<Store> lengths = new ArrayList<>();

  void put(Item item, int shift, Object value, byte[] bytes) {
    Store store = new Store(item, shift, value, bytes);
    stores.put(store.place(), store);
  }

  /** Spaces or zero in each of its elementary items. */
  void putBlank(Item item, int shift) {
    if (item.isTable()) for (int at = 0; at < item.occurs; at++) putBlank(item.entry(), shift + at * item.size);
    else if (item.members.isEmpty()) put(item, shift, null, null);
    else for (Item member : item.members) if (!member.facts.has("redefines")) putBlank(member, shift);
  }

  /** Marks a value as one that the item has no room for, in the first of its elementary items. */
  void putUnheld(Item item, int shift, String value) {
    Item first = item;
    while (!first.members.isEmpty()) first = first.members.get(0);
    put(first.entry(), shift, value, null);
  }

  void putLength(Item counter, int shift, int length) {
    lengths.add(new Store(counter, shift, length, Numbers.write(counter, new BigDecimal(length))));
  }

  /** A counter gets its list's length, unless the port gives it a value of its own that the list has room for. */
  Stores withLengths() {
    for (Store length : lengths) {
      Store own = stores.get(length.place());
      if (own == null) stores.put(length.place(), length);
      else if (own.bytes != null && Numbers.read(own.item, own.bytes).intValue() > (Integer) length.value) {
        put(own.item, own.shift, own.value + " with a list of " + length.value, null);
      }
    }
    return this;
  }

  /** Stores all that is not as it is in `before`. */
  void apply(byte[] record, Stores before) {
    for (Store store : stores.values()) if (!store.isSame(before.stores.get(store.place()))) store.apply(record);
  }
}
