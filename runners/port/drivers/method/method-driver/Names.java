package lockstep.calls;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Pairs COBOL items with the port's names, by the rule of records/mappings/pair-names.ts. A reproduction has no
 * TypeScript to ask, so the rule stands here too, and a test holds the two to the same answers.
 */
final class Names {
  private static final Pattern PART = Pattern.compile("\\p{Lu}?\\p{Ll}+|\\p{Lu}+(?!\\p{Ll})|[\\p{Lo}\\p{Lm}]+|\\d+");
  private static final Pattern PLURAL = Pattern.compile("(?<!s|u)s$");
  private static final Pattern SUFFIX = Pattern.compile("(?<=.{4})(ation|ing|ion|al|ed|e)$");
  private static final int FORMS = 5;

  /** The long form of each short word. */
  private final Map<String, String> longWords = new HashMap<>();

  static final class Paired {
    final Map<Item, String> pairs = new LinkedHashMap<>();
    final Map<Item, Set<String>> ambiguous = new LinkedHashMap<>();
    private final Set<Item> open = new LinkedHashSet<>();
    private final Set<String> free = new LinkedHashSet<>();

    private void settle(Map<Item, Set<String>> found) {
      List<String> sought = new ArrayList<>();
      for (Set<String> candidates : found.values()) sought.addAll(candidates);
      for (Map.Entry<Item, Set<String>> one : found.entrySet()) {
        if (one.getValue().isEmpty()) continue;
        String only = one.getValue().iterator().next();
        open.remove(one.getKey());
        boolean hasRival = sought.indexOf(only) != sought.lastIndexOf(only);
        if (one.getValue().size() > 1 || hasRival) ambiguous.put(one.getKey(), one.getValue());
        else if (free.remove(only)) pairs.put(one.getKey(), only);
      }
    }
  }

  /** Short and long words alternate in the list. */
  Names(String list) {
    String[] words = list.split(" ");
    for (int at = 0; at + 1 < words.length; at += 2) longWords.put(words[at], words[at + 1]);
  }

  static List<String> parts(String name) {
    List<String> parts = new ArrayList<>();
    for (Matcher found = PART.matcher(name); found.find(); ) {
      String part = found.group().toLowerCase(Locale.ROOT);
      while (part.length() > 1 && part.startsWith("0")) part = part.substring(1);
      parts.add(part);
    }
    return parts;
  }

  private static boolean isNumber(String word) {
    return !word.isEmpty() && Character.isDigit(word.charAt(0));
  }

  private String stem(String word) {
    String plural = word.endsWith("ies") ? word.substring(0, word.length() - 3).concat("y") : word;
    String single = word.length() > 3 ? PLURAL.matcher(plural).replaceFirst("") : word;
    String whole = longWords.getOrDefault(word, longWords.getOrDefault(single, single));
    String bare = SUFFIX.matcher(whole).replaceFirst("");
    return bare.length() >= 6 && bare.endsWith("at") ? bare.substring(0, bare.length() - 2) : bare;
  }

  /** Two numbers in a row stay apart. */
  private Set<String> spell(List<List<String>> forms, boolean stems) {
    Set<String> spelt = new LinkedHashSet<>();
    for (List<String> words : forms) {
      StringBuilder text = new StringBuilder();
      for (int at = 0; at < words.size(); at++) {
        if (at > 0 && isNumber(words.get(at - 1)) && isNumber(words.get(at))) text.append(' ');
        text.append(stems ? stem(words.get(at)) : words.get(at));
      }
      if (text.length() > 0) spelt.add(text.toString());
    }
    return spelt;
  }

  /** How many words all the names begin with. Each keeps at least its last. */
  private static int commonPrefix(Collection<String> names) {
    List<String> first = null;
    int length = Integer.MAX_VALUE;
    for (String name : names) {
      List<String> words = parts(name);
      if (first == null) first = words;
      int shared = 0;
      while (shared < Math.min(length, words.size() - 1) && words.get(shared).equals(first.get(shared))) shared++;
      length = shared;
    }
    return first == null ? 0 : length;
  }

  private static void addEndings(List<List<String>> forms, List<String> words, int most) {
    for (int at = 1; at <= most && at < words.size(); at++) {
      if (!isNumber(words.get(at))) forms.add(words.subList(at, words.size()));
    }
  }

  private static List<List<String>> cobolForms(Item item, int form, int prefix) {
    List<List<String>> forms = new ArrayList<>();
    List<String> own = parts(item.name);
    if (form == 0 || form == 4) forms.add(own);
    if (form == 1) addEndings(forms, own, prefix);
    if (form == 3) addEndings(forms, own, 1);
    if (form == 4) addEndings(forms, own, Math.max(prefix, 1));
    for (String alias : item.aliases) {
      if (form == 2 || form == 4) forms.add(parts(alias));
      if (form == 3) addEndings(forms, parts(alias), 1);
    }
    return forms;
  }

  private static List<List<String>> portForms(String name, int form, int prefix) {
    List<List<String>> forms = new ArrayList<>();
    forms.add(parts(name));
    if (form < 4) return forms;
    forms.add(parts(name.substring(name.lastIndexOf('.') + 1)));
    addEndings(forms, forms.get(0), prefix);
    return forms;
  }

  private static void settleGiven(Paired paired, Collection<String> portNames) {
    Map<Item, Set<String>> found = new LinkedHashMap<>();
    for (Item item : paired.open) {
      if (item.portName == null) continue;
      Set<String> candidates = new LinkedHashSet<>();
      boolean isExact = portNames.contains(item.portName);
      for (String name : portNames) {
        if (isExact ? name.equals(item.portName) : name.equalsIgnoreCase(item.portName)) candidates.add(name);
      }
      found.put(item, candidates);
    }
    paired.settle(found);
    paired.open.removeAll(found.keySet());
  }

  Paired pair(List<Item> items, Collection<String> portNames) {
    Paired paired = new Paired();
    paired.open.addAll(items);
    paired.free.addAll(portNames);
    settleGiven(paired, portNames);
    List<String> itemNames = new ArrayList<>();
    for (Item item : items) itemNames.add(item.name);
    int prefix = commonPrefix(itemNames);
    int portPrefix = portNames.size() > 1 ? commonPrefix(portNames) : 0;
    for (int step = 0; step < 2 * FORMS && !paired.open.isEmpty() && !paired.free.isEmpty(); step++) {
      Map<String, List<String>> byForm = new HashMap<>();
      for (String name : paired.free) {
        for (String text : spell(portForms(name, step % FORMS, portPrefix), step >= FORMS)) {
          if (!byForm.containsKey(text)) byForm.put(text, new ArrayList<>());
          byForm.get(text).add(name);
        }
      }
      Map<Item, Set<String>> found = new LinkedHashMap<>();
      for (Item item : paired.open) {
        found.put(item, new LinkedHashSet<>());
        for (String text : spell(cobolForms(item, step % FORMS, prefix), step >= FORMS)) {
          found.get(item).addAll(byForm.getOrDefault(text, List.of()));
        }
      }
      paired.settle(found);
    }
    return paired;
  }
}
