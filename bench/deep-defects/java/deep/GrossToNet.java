package deep;

import static deep.Records.*;

import java.io.IOException;
import java.util.List;

/** The port of GROSSNET. Money is in cents, hours are in hundredths, and factors are in thousandths. */
public final class GrossToNet {
    private record Frequency(long periods, long standardHours) {}

    private record Band(long floor, long tax, long rate) {}

    private static final List<Band> BANDS = List.of(
        new Band(10_050_000, 1_716_300, 315),
        new Band(4_715_000, 542_600, 220),
        new Band(1_160_000, 116_000, 120),
        new Band(0, 0, 100));

    private long company = -1;
    private long employee = -1;
    private long yearGross;
    private long yearPension;
    private long orderLeft;
    private long companyGross;
    private long companyPension;

    public static void main(String[] args) throws IOException {
        System.exit(new GrossToNet().run());
    }

    int run() throws IOException {
        StringBuilder payments = new StringBuilder();
        int returnCode = 0;
        for (String time : read("TIMEIN", 50)) {
            if (zoned(time, 0, 3) != company) {
                companyBreak();
                company = zoned(time, 0, 3);
            }
            String result;
            try {
                Frequency frequency = frequency(time.charAt(8));
                result = text("", 8) + deductions(time, gross(time, frequency), frequency.periods());
            } catch (Rejection rejection) {
                result = text(rejection.getMessage(), 8) + digits(0, 54);
                returnCode = 4;
            }
            payments.append(time, 0, 8).append(result);
        }
        companyBreak();
        write("PAYOUT", payments);
        return returnCode;
    }

    private static Frequency frequency(char code) throws Rejection {
        return switch (code) {
            case 'W' -> new Frequency(52, 4000);
            case 'B' -> new Frequency(26, 8000);
            case 'M' -> new Frequency(12, 17_300);
            default -> throw new Rejection("PERIOD");
        };
    }

    private static long gross(String time, Frequency frequency) throws Rejection {
        boolean hourly = time.charAt(9) == 'H';
        long rate = packed(time, 10, 14);
        long hours = zoned(time, 14, 19);
        if (!hourly && time.charAt(9) != 'S') throw new Rejection("PAY-TYPE");
        if (hourly && (rate < 725 || rate > 25_000)) throw new Rejection("RATE");
        if (hourly && hours > frequency.standardHours() * 2) throw new Rejection("HOURS");
        if (zoned(time, 20, 23) > 250) throw new Rejection("PENSION");
        long earned = hourly ? wages(rate, hours, frequency.standardHours()) : rate;
        long factor = shiftFactor(time.charAt(19));
        long backPay = rounded(packed(time, 25, 29) * factor, 1000);
        long gross = rounded(earned * factor, 1000) + backPay;
        if (gross < 100) throw new Rejection("NO-PAY");
        return gross;
    }

    private static long wages(long rate, long hours, long standardHours) {
        long overtimeRate = rounded(rate * 15, 10);
        long overtime = rounded(overtimeRate * Math.max(0, hours - standardHours), 100);
        return rounded(rate * Math.min(hours, standardHours), 100) + overtime;
    }

    private static long shiftFactor(char shift) {
        return switch (shift) {
            case 'E' -> 1075;
            case 'N' -> 1135;
            default -> 1000;
        };
    }

    private String deductions(String time, long gross, long periods) {
        if (zoned(time, 3, 8) != employee) {
            employee = zoned(time, 3, 8);
            yearGross = packed(time, 29, 34);
            yearPension = packed(time, 34, 38);
            orderLeft = packed(time, 38, 42);
        }
        long pension = Math.min(rounded(gross * zoned(time, 20, 23), 1000), Math.max(0, 2_300_000 - yearPension));
        long annual = (gross - pension) * periods - zoned(time, 23, 25) * 430_000 - 860_000;
        long tax = rounded(annualTax(annual), periods);
        long insured = Math.min(gross, Math.max(0, 16_860_000 - yearGross));
        long social = rounded(insured * 62, 1000);
        long disposable = gross - tax - social;
        long garnished = garnish(disposable, periods);
        yearGross += gross;
        yearPension += pension;
        companyGross += gross;
        companyPension += pension;
        long net = disposable - pension - garnished;
        return digits(gross, 9) + digits(pension, 9) + digits(tax, 9) + digits(social, 9)
            + digits(garnished, 9) + digits(net, 9);
    }

    private static long annualTax(long annual) {
        long surcharge = annual > 8_500_000 ? 60_000 : 0;
        for (Band band : BANDS) {
            if (annual > band.floor()) {
                return band.tax() + rounded((annual - band.floor()) * band.rate(), 1000) + surcharge;
            }
        }
        return 0;
    }

    private long garnish(long disposable, long periods) {
        long unprotected = Math.max(0, disposable - 1_131_000 / periods);
        long garnished = Math.min(Math.min(disposable / 4, unprotected), orderLeft);
        orderLeft -= garnished;
        return garnished;
    }

    private void companyBreak() {
        long leviable = companyGross - companyPension - 250_000;
        if (leviable > 0) {
            long levy = rounded(leviable * 35, 10_000);
            System.out.println("COMPANY " + digits(company, 3) + " LEVY " + money(levy, 14));
        }
        companyGross = 0;
        companyPension = 0;
        employee = -1;
    }
}
