package payroll;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The port of PAYSLIP. It is faithful. */
public final class Payslip {
    /** The total has nine digits before the point, and COBOL drops any more without a word. */
    private static final BigDecimal TOTAL_LIMIT = BigDecimal.TEN.pow(9);

    private final Map<String, String> taxCodes = new HashMap<>();
    private final StringBuilder slips = new StringBuilder();
    private int returnCode;

    public static void main(String[] args) throws IOException {
        System.exit(new Payslip().run());
    }

    private int run() throws IOException {
        for (String record : Records.read("TAXCODES", 12)) {
            taxCodes.put(record.substring(0, 2), record);
        }
        List<String> staff = Records.read("STAFF", 40);
        String today = LocalDate.now().format(DateTimeFormatter.BASIC_ISO_DATE);
        for (int next = 0; next < staff.size(); ) {
            String department = staff.get(next).substring(0, 3);
            slips.append(String.format("\fDEPARTMENT %s %s\n", department, today));
            BigDecimal total = BigDecimal.ZERO;
            for (; next < staff.size() && staff.get(next).startsWith(department); next++) {
                total = total.add(printSlip(staff.get(next))).remainder(TOTAL_LIMIT);
            }
            slips.append(String.format(Locale.ROOT, "\n%-35s%,14.2f\n", "TOTAL", total));
        }
        Records.write("SLIPS", slips);
        return returnCode;
    }

    /** Returns the net pay. */
    private BigDecimal printSlip(String employee) {
        if (employee.charAt(31) == 'L') {
            return BigDecimal.ZERO;
        }
        String number = employee.substring(3, 9);
        String taxCode = taxCodes.get(employee.substring(29, 31));
        if (taxCode == null) {
            System.out.println("NO TAX CODE FOR " + number);
            returnCode = 4;
            return BigDecimal.ZERO;
        }
        BigDecimal gross = Records.number(employee, 32, 40, 2);
        BigDecimal taxable = gross.subtract(Records.number(taxCode, 2, 9, 2)).max(BigDecimal.ZERO);
        BigDecimal tax = taxable.multiply(Records.number(taxCode, 9, 12, 3)).setScale(2, RoundingMode.HALF_UP);
        BigDecimal net = gross.subtract(tax);
        slips.append(String.format(Locale.ROOT, "%s %s%,11.2f%,11.2f\n", number, employee.substring(9, 29), tax, net));
        return net;
    }
}
