package wallet;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The port of TOPUP: a request on each line of standard input, and a screen on each line of standard output. */
public final class TopUp {
    private static final int RECORD = 11;
    private static final int LIMIT = 20000;

    /** Null unless the request has a text of this form under the name. */
    private static String find(String request, String name, String form) {
        Matcher found = Pattern.compile("\"" + name + "\":\"(" + form + ")\"").matcher(request);
        return found.find() ? found.group(1) : null;
    }

    private static String screen(String balance, String notice) {
        return "{\"map\":\"WALMAP\",\"fields\":{\"BALANCE\":\"" + balance + "\",\"NOTICE\":\"" + notice + "\"}}";
    }

    private static String topUp(String card, int paid) throws IOException {
        Path file = Path.of(System.getenv("DD_CARDS"));
        StringBuilder cards = new StringBuilder(Files.readString(file));
        for (int at = 0; at < cards.length(); at += RECORD) {
            if (!cards.substring(at, at + 6).equals(card)) continue;
            String balance = cards.substring(at + 6, at + RECORD);
            int total = Integer.parseInt(balance) + paid + Bonus.earnedBy(paid);
            // The defect: the COBOL lets a card hold exactly the limit.
            if (total >= LIMIT) return screen(balance, "THE CARD WOULD HOLD TOO MUCH");
            String raised = String.format(Locale.ROOT, "%05d", total);
            Files.writeString(file, cards.replace(at + 6, at + RECORD, raised));
            return screen(raised, "");
        }
        return screen("", "NO SUCH CARD");
    }

    private static String answer(String request, String key) throws IOException {
        if (key.equals("PF3")) return "{\"end\":true}";
        if (!key.equals("ENTER")) return screen("", "PRESS ENTER OR F3");
        String card = find(request, "CARD", "\\d{6}");
        String amount = find(request, "AMOUNT", "\\d{4}");
        if (card == null || amount == null) return screen("", "FILL BOTH FIELDS WITH DIGITS");
        return topUp(card, Integer.parseInt(amount));
    }

    public static void main(String[] args) throws IOException {
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in));
        boolean isStarted = false;
        for (String request; (request = requests.readLine()) != null; ) {
            String key = find(request, "aid", "\\w+");
            System.out.println(isStarted ? answer(request, key) : screen("", ""));
            isStarted = !isStarted || !key.equals("PF3");
        }
    }
}
