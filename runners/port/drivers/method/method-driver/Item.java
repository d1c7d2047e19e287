package lockstep.calls;

import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;

/** An item of the record of a call, as describe-item.ts writes it. Inside a table, it is that of the first entry. */
final class Item implements Cloneable {
  String name;
  /** The name that the port has for it, if the configuration gives one. */
  String portName;
  List<String> aliases;
  /** Without FILLER. */
  List<Item> members = new ArrayList<>();
  /** The most entries that it has, or 0 if it is no table. */
  int occurs;
  /** A group that is only a list of items, which need not lie together. */
  boolean isGathered;
  final Query facts;
  final String kind;
  final int offset;
  /** Of one entry. */
  final int size;
  /** The item that says how many entries are in use, or null. */
  final Item counter;
  /** The bounds of its valid values, or null if it is no number or has floating point. */
  final BigDecimal min;
  final BigDecimal max;
  private Item entry;

  /** One that has no members. */
  Item(String description) {
    facts = new Query(description);
    name = facts.text("name");
    portName = facts.text("portName");
    aliases = facts.all("alias");
    kind = facts.text("kind");
    offset = facts.number("offset");
    size = facts.number("size");
    occurs = facts.number("occurs");
    isGathered = facts.has("gathered");
    counter = facts.has("counter") ? new Item(facts.text("counter")) : null;
    min = facts.has("min") ? new BigDecimal(facts.text("min")) : null;
    max = facts.has("max") ? new BigDecimal(facts.text("max")) : null;
  }

  /** The next item, whose members follow it. */
  static Item read(Iterator<String> descriptions) {
    Item item = new Item(descriptions.next());
    for (int left = item.facts.number("members"); left > 0; left--) item.members.add(read(descriptions));
    return item;
  }

  private Item copy() {
    try {
      Item copy = (Item) clone();
      copy.entry = null;
      return copy;
    } catch (CloneNotSupportedException never) {
      throw new AssertionError(never);
    }
  }

  Item entry() {
    if (entry == null) {
      entry = copy();
      entry.occurs = 0;
    }
    return entry;
  }

  Item known(String asName) {
    Item renamed = copy();
    renamed.portName = asName;
    return renamed;
  }

  /** Some of the items under this group, as a group of their own. */
  Item gather(List<Item> items) {
    Item group = copy();
    group.members = items;
    group.isGathered = true;
    return group;
  }

  boolean isTable() {
    return occurs > 0;
  }

  boolean isGroup() {
    return kind.equals("group");
  }

  /** Whether its bytes are characters that do not stand for a number. */
  boolean isText() {
    return isTable() || isGroup() || kind.equals("text") || kind.equals("edited");
  }

  /** The COBOL sets it, and never looks at what it held. */
  boolean isOnlySet() {
    return facts.has("onlySet");
  }

  int scale() {
    return facts.number("scale");
  }

  /** With all its entries. */
  int extent() {
    return size * Math.max(occurs, 1);
  }

  Charset charset() {
    return Charset.forName(facts.text("charset"));
  }

  /** `shift` is how far its entry lies from the first. */
  byte[] bytes(byte[] record, int shift) {
    return Arrays.copyOfRange(record, offset + shift, offset + shift + extent());
  }

  /** A counter moves with its table only if it is in a table too. */
  int counterShift(int shift) {
    return counter.facts.has("inTable") ? shift : 0;
  }
}
