package lockstep.calls;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** What is called, and with which items. It comes from the arguments that method-target.ts writes. */
final class CallPlan {
  /** padded, trimmed or usual. */
  final String text;
  final Query settings;
  final List<Item> passed = new ArrayList<>();
  final List<Item> returned = new ArrayList<>();
  /** For each returned item, its place in the result. */
  final List<PropertyPath> paths = new ArrayList<>();
  /** The elementary items that the COBOL looks at, and those that it sets. */
  final List<Item> inputs = new ArrayList<>();
  final List<Item> outputs = new ArrayList<>();
  /** Those that are returned and do not start blank, since they lie in a group that is passed. */
  final List<Item> filledResults = new ArrayList<>();

  CallPlan(String[] args) {
    text = args[0];
    settings = new Query(args[1]);
    List<String> descriptions = new ArrayList<>();
    for (int at = 2; at < args.length; at++) descriptions.addAll(List.of(args[at].split(" ")));
    for (Iterator<String> rest = descriptions.iterator(); rest.hasNext(); ) {
      Item item = Item.read(rest);
      List<String> roles = item.facts.all("role");
      if (roles.contains("passed")) passed.add(item);
      if (roles.contains("returned")) {
        returned.add(item);
        paths.add(new PropertyPath(item.facts.text("path")));
      }
      if (roles.contains("input")) inputs.add(item);
      if (roles.contains("output")) outputs.add(item);
      if (roles.contains("filledResult")) filledResults.add(item);
    }
  }
}
