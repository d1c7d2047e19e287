package payroll;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** The port of OVERTIME. It has one defect: COBOL's ROUNDED is HALF_UP. */
public final class Overtime {
    private static final BigDecimal WEEK = BigDecimal.valueOf(40);

    public static void main(String[] args) throws IOException {
        StringBuilder pay = new StringBuilder();
        int paid = 0;
        for (String sheet : Records.read("SHEETS", 17)) {
            BigDecimal extraHours = Records.number(sheet, 7, 12, 2).subtract(WEEK);
            if (extraHours.signum() > 0) {
                BigDecimal factor = new BigDecimal(sheet.charAt(6) == 'N' ? "1.75" : "1.5");
                BigDecimal amount = extraHours.multiply(Records.number(sheet, 12, 17, 2)).multiply(factor)
                        .setScale(2, RoundingMode.HALF_EVEN);
                pay.append(sheet, 0, 6).append(String.format("%08d", amount.unscaledValue()));
                paid++;
            }
        }
        Records.write("EXTRAPAY", pay);
        System.out.printf("SHEETS WITH OVERTIME %05d\n", paid % 100_000);
    }
}
