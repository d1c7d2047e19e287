package lockstep.calls;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.StringJoiner;

/** Answers each line with a line, so that one JVM serves all the tests of the method driver. */
public final class Harness {
  /** The records with commas between, then the driver's arguments. */
  private static String call(String[] words) throws Exception {
    CallMethod caller = new CallMethod(new CallPlan(Arrays.copyOfRange(words, 2, words.length)));
    StringJoiner results = new StringJoiner(",");
    for (String text : words[1].split(",")) {
      byte[] record = Base64.getDecoder().decode(text);
      caller.call(record);
      results.add(Base64.getEncoder().encodeToString(record));
    }
    return results.toString();
  }

  /** The short words, the items, and the port's names. */
  private static String pair(String[] words) {
    List<Item> items = new ArrayList<>();
    for (String description : words[2].split(" ")) items.add(new Item(description));
    Names.Paired paired = new Names(words[1]).pair(items, List.of(words[3].split(" ")));
    StringJoiner partners = new StringJoiner(" ");
    for (Item item : items) partners.add(paired.ambiguous.containsKey(item) ? "?" : paired.pairs.getOrDefault(item, "-"));
    return partners.toString();
  }

  public static void main(String[] args) throws Exception {
    BufferedReader lines = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
      String[] words = line.split("\t");
      try {
        System.out.println(words[0].equals("call") ? call(words) : pair(words));
      } catch (Note note) {
        System.out.println(note.getMessage());
      } catch (Exception thrown) {
        System.out.println("threw " + (thrown.getCause() == null ? thrown : thrown.getCause()));
      }
    }
  }
}
