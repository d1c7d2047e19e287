package lockstep;

import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** One reply of a service, and what its status and body stand for. */
final class Reply {
    static final String CODE = "RETURN-CODE";

    final int status;
    /** Each single value by its path, as in `items[0].price`. Null is empty. A list also has `items.length`. */
    final Map<String, String> values = new TreeMap<>();
    /** The values of items that the status stands for. */
    final Map<String, String> set = new HashMap<>();
    private final byte[] body;
    private final Sheet settings;

    Reply(int status, byte[] body, Sheet settings) {
        this.status = status;
        this.body = body;
        this.settings = settings;
        String text = new String(body, StandardCharsets.UTF_8);
        try {
            addAll(new JsonRows(text).any());
        } catch (IllegalArgumentException notJson) {
            if (!text.isEmpty()) {
                values.put("", text);
            }
        }
    }

    private void addAll(Map<String, Rows.Value> found) {
        found.forEach((path, value) -> {
            if (!value.holdsOthers) {
                values.put(path, value.text);
                return;
            }
            int length = 0;
            while (found.containsKey(path + "[" + length + "]")) {
                length++;
            }
            values.putIfAbsent(path.isEmpty() ? "length" : path + ".length", "" + length);
        });
    }

    private String pathOf(String name) {
        return settings.about("reply", name).stream().map(words -> words.get(0)).findFirst().orElse(null);
    }

    private String codeOfStatus() {
        for (String name : List.of("" + status, status / 100 + "xx")) {
            for (List<String> words : settings.about("status", name)) {
                for (int at = 1; at < words.size(); at += 2) {
                    set.put(words.get(at), words.get(at + 1));
                }
                return words.get(0);
            }
        }
        return status < 300 && status != 202 ? "0" : "abend";
    }

    /** Null for an abend, and for a reply that stands for no return code. With `codeIsItem`, `returnCode` is one of the items. */
    Integer returnCode(boolean codeIsItem) {
        String code = codeOfStatus();
        String path = pathOf(CODE);
        if (path == null && !codeIsItem) {
            path = values.keySet().stream().filter(name -> name.matches("(?i)return[-_]?code")).findFirst().orElse(null);
        }
        String own = code.equals("abend") || path == null ? null : values.get(path);
        if (own != null && !own.isBlank()) {
            code = settings.about("code", own.strip()).stream().map(words -> words.get(0)).findFirst().orElse(own.strip());
        }
        return code.matches("-?\\d{1,9}") ? Integer.valueOf(code) : null;
    }

    /** What the COBOL displays, if the reply has that in place of the service's standard output. */
    byte[] displayed() {
        String path = pathOf("stdout");
        if (path == null) {
            return null;
        }
        if (!values.containsKey(path + "[0]") && !"0".equals(values.get(path.isEmpty() ? "length" : path + ".length"))) {
            return path.isEmpty() ? body : textAt(path).getBytes(StandardCharsets.UTF_8);
        }
        StringBuilder lines = new StringBuilder();
        for (int at = 0; values.containsKey(path + "[" + at + "]"); at++) {
            lines.append(textAt(path + "[" + at + "]")).append('\n');
        }
        return lines.toString().getBytes(StandardCharsets.UTF_8);
    }

    private String textAt(String path) {
        return values.getOrDefault(path, "");
    }
}
