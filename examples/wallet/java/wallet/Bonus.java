package wallet;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.Locale;

/** The port of BONUS, as a method that takes the COMMAREA. */
public final class Bonus {
    static int earnedBy(int paid) {
        return paid >= 3000 ? paid / 20 : 0;
    }

    public static byte[] link(byte[] commarea) {
        int paid = Integer.parseInt(new String(commarea, 0, 4, US_ASCII));
        return String.format(Locale.ROOT, "%04d%04d", paid, earnedBy(paid)).getBytes(US_ASCII);
    }
}
