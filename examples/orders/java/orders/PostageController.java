package orders;

import java.math.BigDecimal;
import java.math.RoundingMode;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** The port of POSTAGE. */
@RestController
public class PostageController {
    private static final int HEAVIEST_GRAMS = 30_000;
    private static final BigDecimal BASE = new BigDecimal("3.50");
    private static final BigDecimal PER_GRAM = new BigDecimal("0.00045");
    private static final BigDecimal EXPRESS = new BigDecimal("6.00");

    public record Quote(BigDecimal postage) {}

    @GetMapping("/postage/{grams}")
    public ResponseEntity<Quote> quote(@PathVariable("grams") int grams, @RequestParam("express") boolean express) {
        if (grams > HEAVIEST_GRAMS) {
            return new ResponseEntity<>(HttpStatus.UNPROCESSABLE_ENTITY);
        }
        BigDecimal postage = BASE.add(PER_GRAM.multiply(BigDecimal.valueOf(grams))).setScale(2, RoundingMode.HALF_UP);
        return ResponseEntity.ok(new Quote(express ? postage.add(EXPRESS) : postage));
    }
}
