package lockstep.calls;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Orders the keys of a map as the items of its group. All names that are alike to one item are then the same key. */
final class KeyOrder implements Comparator<Object> {
  private final List<Item> items = new ArrayList<>();
  private final Map<Object, Integer> places = new HashMap<>();
  private final Names names;

  KeyOrder(List<Binding.Part> parts, Names names) {
    this.names = names;
    for (Binding.Part part : parts) {
      places.put(keyOf(part.item), items.size());
      items.add(part.item);
    }
  }

  static String keyOf(Item item) {
    return item.portName == null ? item.name : item.portName;
  }

  private int placeOf(Object key) {
    if (!places.containsKey(key)) {
      places.put(key, items.size());
      for (Item item : names.pair(items, List.of(key.toString())).pairs.keySet()) places.put(key, items.indexOf(item));
    }
    return places.get(key);
  }

  @Override
  public int compare(Object a, Object b) {
    boolean areOthers = placeOf(a) == items.size() && placeOf(b) == items.size();
    return areOthers ? a.toString().compareTo(b.toString()) : placeOf(a) - placeOf(b);
  }
}
