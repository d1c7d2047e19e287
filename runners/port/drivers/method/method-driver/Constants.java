package lockstep.calls;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** An item as a boolean or an enum. A constant's text is the configured one, a level-88 name's, or its own name. */
final class Constants {
  private final Item item;
  private final Map<Object, List<String>> texts = new LinkedHashMap<>();

  Constants(Item item, Class<?> type, Names names) {
    this.item = item;
    List<Object> constants = type.isEnum() ? Arrays.asList(type.getEnumConstants()) : List.of(true, false);
    Map<String, Object> open = new LinkedHashMap<>();
    for (Object constant : constants) {
      String name = constant instanceof Enum ? ((Enum<?>) constant).name() : constant.toString();
      int at = item.facts.all("constant").indexOf(name);
      if (at >= 0) add(constant, item.facts.all("text").get(at));
      else if (type.isEnum()) open.put(name, constant);
    }
    List<Item> conditions = new ArrayList<>();
    for (String condition : item.facts.all("condition")) conditions.add(new Item(condition));
    for (Map.Entry<Item, String> pair : names.pair(conditions, open.keySet()).pairs.entrySet()) {
      Object constant = open.remove(pair.getValue());
      for (String text : pair.getKey().facts.all("text")) add(constant, text);
    }
    for (Map.Entry<String, Object> own : open.entrySet()) add(own.getValue(), own.getKey());
    if (texts.size() >= (type.isEnum() ? 1 : 2)) return;
    String example = type.isEnum() ? String.join(": ..., ", open.keySet()) + ": ..." : "true: Y, false: N";
    throw new Note("method-needs-values", item, type).with("line", "values: {" + item.name + ": {" + example + "}}");
  }

  static boolean serves(Class<?> type) {
    return type.isEnum() || type == Boolean.class;
  }

  private void add(Object constant, String text) {
    if (Texts.write(item, text) == null) return;
    if (!texts.containsKey(constant)) texts.put(constant, new ArrayList<>());
    texts.get(constant).add(text);
  }

  /** The entry of `fields` under which it is always a constant. */
  String rule() {
    StringJoiner list = new StringJoiner("\", \"", "values: [\"", "\"]");
    for (List<String> own : texts.values()) for (String text : own) list.add(text);
    return list.toString();
  }

  /** Null if it is none of them. */
  Object read(byte[] bytes) {
    BigDecimal number = item.isText() ? null : Numbers.read(item, bytes);
    byte[] usual = number == null ? bytes : Numbers.write(item, number);
    for (Map.Entry<Object, List<String>> own : texts.entrySet()) {
      for (String text : own.getValue()) if (Arrays.equals(usual, Texts.write(item, text))) return own.getKey();
    }
    return null;
  }

  /** Null if it has no text that the item can hold. */
  byte[] write(Object constant) {
    return texts.containsKey(constant) ? Texts.write(item, texts.get(constant).get(0)) : null;
  }
}
