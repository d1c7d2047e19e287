package deep;

import static deep.Records.*;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.Locale;

/** The port of TERMDESK. Rates are in hundredths of a percent. */
public final class DepositDesk {
    private record Deposit(String account, long dollars, long rate, LocalDate start, LocalDate maturity) {}

    private record Term(int months, long rate) {}

    private static final int MAX_DEPOSITS = 4;
    private static final int MAX_TRIES = 3;

    private final BufferedReader cards = new BufferedReader(new InputStreamReader(System.in, ISO_8859_1));
    private final Deposit[] book = new Deposit[MAX_DEPOSITS];
    private int count;
    private String card = "";
    private LocalDate today;
    private long takenToday;
    private int tries;

    public static void main(String[] args) throws IOException {
        System.exit(new DepositDesk().run());
    }

    int run() throws IOException {
        int returnCode = 0;
        System.out.println("TERM DEPOSIT DESK");
        while (!ask("COMMAND?").equals("END")) {
            try {
                command(card);
            } catch (Rejection refusal) {
                System.out.println("REFUSED: " + text(refusal.getMessage(), 16) + ".");
                returnCode = 4;
            }
        }
        long held = 0;
        for (int at = 0; at < count; at++) held += book[at].dollars();
        System.out.println("HELD " + digits(held, 7));
        return returnCode;
    }

    private void command(String word) throws IOException, Rejection {
        if (word.equals("DATE")) setDate();
        else if (today == null) throw new Rejection("NO DATE YET");
        else if (word.equals("OPEN")) openDeposit();
        else if (word.equals("CLOSE")) closeDeposit();
        else if (word.equals("LIST")) listDeposits();
        else throw new Rejection("UNKNOWN COMMAND");
    }

    private void setDate() throws IOException, Rejection {
        LocalDate day = date(ask("BUSINESS DATE?"));
        if (day == null) throw new Rejection("BAD DATE");
        if (today != null && !day.isAfter(today)) throw new Rejection("NOT A LATER DATE");
        today = day;
        takenToday = 0;
    }

    private void openDeposit() throws IOException, Rejection {
        if (count == MAX_DEPOSITS) throw new Rejection("BOOK IS FULL");
        String account = askAccount();
        if (find(account) >= 0) throw new Rejection("ALREADY OPEN");
        long dollars = askAmount();
        Term term = askTerm();
        long rate = term.rate() + (dollars >= 25_000 ? 25 : 0);
        if (takenToday + dollars > 120_000 && !ask("OVER THE DAILY LIMIT. SUPERVISOR?").equals("OVERRIDE")) {
            throw new Rejection("DAILY LIMIT");
        }
        LocalDate maturity = maturity(term.months());
        System.out.println("RATE " + money(rate, 4) + " UNTIL " + dateDigits(maturity));
        confirm();
        book[count++] = new Deposit(account, dollars, rate, today, maturity);
        takenToday += dollars;
        System.out.println("OPENED " + account);
    }

    private long askAmount() throws IOException, Rejection {
        tries = 0;
        while (tries < MAX_TRIES) {
            String word = ask("AMOUNT?").split(" ", -1)[0];
            if (word.matches("\\d{1,5}") && Long.parseLong(word) >= 500) return Long.parseLong(word);
            tries++;
        }
        throw new Rejection("BAD AMOUNT");
    }

    private Term askTerm() throws IOException, Rejection {
        return switch (ask("TERM?")) {
            case "3M" -> new Term(3, 275);
            case "6M" -> new Term(6, 310);
            case "1Y" -> new Term(12, 365);
            default -> throw new Rejection("BAD TERM");
        };
    }

    private LocalDate maturity(int months) {
        LocalDate day = today.plusMonths(months);
        return day.getDayOfMonth() < today.getDayOfMonth() ? day.plusDays(1) : day;
    }

    private void closeDeposit() throws IOException, Rejection {
        int found = find(askAccount());
        if (found < 0) throw new Rejection("NO SUCH DEPOSIT");
        Deposit deposit = book[found];
        long interest = interest(deposit);
        long tax = interest >= 1000 ? rounded(interest * 35, 100) : 0;
        System.out.println("PAY OUT " + money(deposit.dollars() * 100 + interest - tax, 9));
        confirm();
        for (int at = found + 1; at < count; at++) book[at - 1] = book[at];
        count--;
        System.out.println("CLOSED " + deposit.account());
    }

    private long interest(Deposit deposit) {
        boolean early = today.isBefore(deposit.maturity());
        long rate = early ? deposit.rate() - 150 : deposit.rate();
        long days = ChronoUnit.DAYS.between(deposit.start(), early ? today : deposit.maturity());
        return days > 30 ? rounded(deposit.dollars() * rate * days, 36_500) : 0;
    }

    private void listDeposits() {
        for (int at = 0; at < count; at++) {
            Deposit deposit = book[at];
            String state = deposit.maturity().isAfter(today) ? "UNTIL " + dateDigits(deposit.maturity()) : "MATURED";
            System.out.println(deposit.account() + " " + money(deposit.dollars() * 100, 9) + " " + state);
        }
    }

    /** After the last card, ACCEPT leaves its item as it was. */
    private String ask(String question) throws IOException {
        System.out.println(question);
        String line = cards.readLine();
        if (line != null) card = cut(line, 80).toUpperCase(Locale.ROOT);
        return card;
    }

    private String askAccount() throws IOException, Rejection {
        String account = ask("ACCOUNT?");
        if (!account.matches("\\d{6}")) throw new Rejection("BAD ACCOUNT");
        return account;
    }

    private int find(String account) {
        for (int at = 0; at < count; at++) {
            if (book[at].account().equals(account)) return at;
        }
        return -1;
    }

    private void confirm() throws IOException, Rejection {
        if (!ask("CONFIRM?").matches("Y|YES")) throw new Rejection("NOT CONFIRMED");
    }
}
