package deep;

import static deep.Records.*;

import java.io.IOException;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
import java.util.Set;

/** The port of CLAIMEDT. Money is in cents. */
public final class ClaimEdits {
    private record Stay(String member, LocalDate admitted, LocalDate through) {}

    private static final int MAX_LINES = 6;
    private static final Set<String> DISCHARGED = Set.of("01", "02", "06", "20");

    private String claim;
    private LocalDate born;
    private Stay stay;
    private Stay lastPaid;
    private long length;
    private long coveredDays;
    private long age;
    private long wardDays;
    private long intensiveDays;
    private long charges;

    public static void main(String[] args) throws IOException {
        System.exit(new ClaimEdits().run());
    }

    int run() throws IOException {
        StringBuilder results = new StringBuilder();
        int paid = 0;
        int returned = 0;
        for (String record : read("CLAIMIN", 140)) {
            claim = record;
            String result;
            try {
                result = "00" + adjudicate();
                paid++;
            } catch (Rejection rejection) {
                result = rejection.getMessage() + digits(0, 23);
                returned++;
            }
            results.append(text(claim.substring(0, 8) + result, 40));
        }
        System.out.println("PAID " + digits(paid, 7) + " RETURNED " + digits(returned, 7));
        write("CLAIMOUT", results);
        return returned > 0 ? 4 : 0;
    }

    private String adjudicate() throws Rejection {
        editMember();
        editDates();
        editStay();
        editDiagnosis();
        editLines();
        lastPaid = stay;
        return price();
    }

    private void editMember() throws Rejection {
        String member = claim.substring(8, 16);
        if (!member.matches("\\d{8}") || member.equals("00000000")) throw new Rejection("11");
        int weighted = 0;
        for (int at = 0; at < 8; at++) weighted += (member.charAt(at) - '0') * (8 - at);
        if (weighted % 11 != 0) throw new Rejection("12");
        if (sex() != 'F' && sex() != 'M') throw new Rejection("13");
    }

    private void editDates() throws Rejection {
        born = date(claim.substring(17, 25));
        if (born == null) throw new Rejection("21");
        LocalDate admitted = date(claim.substring(25, 33));
        if (admitted == null || admitted.isBefore(born)) throw new Rejection("22");
        LocalDate through = date(claim.substring(33, 41));
        if (through == null || through.isBefore(admitted)) throw new Rejection("23");
        LocalDate received = date(claim.substring(41, 49));
        if (received == null || received.isBefore(through)) throw new Rejection("24");
        if (ChronoUnit.DAYS.between(through, received) > 180) throw new Rejection("25");
        stay = new Stay(claim.substring(8, 16), admitted, through);
    }

    private void editStay() throws Rejection {
        String billType = claim.substring(49, 52);
        LocalDate through = stay.through();
        length = ChronoUnit.DAYS.between(stay.admitted(), through);
        if (billType.equals("111") && DISCHARGED.contains(status())) {
            length = Math.max(length, 1);
        } else if (billType.equals("112") && status().equals("30")) {
            length++;
            if (through.getDayOfMonth() != through.lengthOfMonth()) throw new Rejection("32");
        } else {
            throw new Rejection("31");
        }
        coveredDays = zoned(claim, 54, 57);
        if (coveredDays + zoned(claim, 57, 60) != length) throw new Rejection("33");
        if (coveredDays == 0 || coveredDays > 150) throw new Rejection("34");
        if (overlapsLastPaid()) throw new Rejection("35");
    }

    private boolean overlapsLastPaid() {
        return lastPaid != null
            && lastPaid.member().equals(stay.member())
            && stay.admitted().isBefore(lastPaid.through())
            && stay.through().isAfter(lastPaid.admitted());
    }

    private void editDiagnosis() throws Rejection {
        age = ChronoUnit.YEARS.between(born, stay.admitted());
        if (!claim.substring(60, 63).matches("[A-Z]\\d\\d")) throw new Rejection("41");
        if (chapter() == 'O' && sex() != 'F') throw new Rejection("42");
        if (chapter() == 'O' && (age < 12 || age > 55)) throw new Rejection("43");
        if (chapter() == 'P' && age > 0) throw new Rejection("44");
    }

    private void editLines() throws Rejection {
        long count = zoned(claim, 70, 71);
        if (count < 1 || count > MAX_LINES) throw new Rejection("51");
        wardDays = 0;
        intensiveDays = 0;
        charges = 0;
        Set<Long> seen = new HashSet<>();
        for (int line = 1; line <= count; line++) {
            int at = 60 + line * 11;
            long revenue = zoned(claim, at, at + 4);
            editLine(revenue, zoned(claim, at + 4, at + 7), packed(claim, at + 7, at + 11));
            if (!seen.add(revenue)) throw new Rejection("54");
        }
        if (wardDays + intensiveDays != coveredDays) throw new Rejection("55");
        if (charges != packed(claim, 65, 70)) throw new Rejection("56");
    }

    private void editLine(long revenue, long units, long charge) throws Rejection {
        if (units == 0 || charge <= 0) throw new Rejection("52");
        charges += charge;
        if (revenue >= 110 && revenue <= 169) wardDays += units;
        else if (revenue >= 200 && revenue <= 219) intensiveDays += units;
        else if (revenue < 250 || revenue > 999) throw new Rejection("53");
    }

    private String price() {
        long perDiem = wardDays * 84_217 + intensiveDays * 193_055;
        if (status().equals("02") && length < 3) perDiem = rounded(perDiem * 6, 10);
        long excess = rounded(charges * 437, 1000) - perDiem - 950_000;
        long outlier = excess > 0 ? rounded(excess * 85, 100) : 0;
        long copay = age >= 65 || chapter() == 'P' ? 0 : Math.min(coveredDays, 5) * 7500;
        return digits(perDiem, 9) + digits(outlier, 9) + digits(copay, 5);
    }

    private char sex() {
        return claim.charAt(16);
    }

    private String status() {
        return claim.substring(52, 54);
    }

    private char chapter() {
        return claim.charAt(60);
    }
}
