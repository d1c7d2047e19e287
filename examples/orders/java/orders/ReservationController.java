package orders;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.sql.DataSource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

/** The port of RESERVE. The indexed file STOCK has become a table. */
@RestController
public class ReservationController {
    private static final int ORDER_LENGTH = 8;

    public record Run(String orders, String outcomes) {}

    public record Summary(int returnCode) {}

    private record Stock(int onHand, BigDecimal unitPrice) {}

    private record Outcome(int item, String outcome, BigDecimal price) {}

    private final JdbcTemplate jdbc;
    private final TransactionTemplate transaction;

    ReservationController(DataSource database) {
        jdbc = new JdbcTemplate(database);
        transaction = new TransactionTemplate(new DataSourceTransactionManager(database));
    }

    @PostMapping("/reservations")
    public Summary reserve(@RequestBody Run run) throws IOException {
        String orders = Files.readString(Path.of(run.orders()), US_ASCII);
        List<Outcome> outcomes = transaction.execute(status -> fillAll(orders));
        StringBuilder records = new StringBuilder();
        for (Outcome one : outcomes) {
            long cents = one.price().movePointRight(2).longValueExact();
            records.append(String.format(Locale.ROOT, "%05d%-8s%010d", one.item(), one.outcome(), cents));
        }
        Files.writeString(Path.of(run.outcomes()), records, US_ASCII);
        return new Summary(outcomes.stream().allMatch(one -> one.outcome().equals("RESERVED")) ? 0 : 4);
    }

    private List<Outcome> fillAll(String orders) {
        List<Outcome> outcomes = new ArrayList<>();
        for (int at = 0; at < orders.length(); at += ORDER_LENGTH) {
            int item = Integer.parseInt(orders.substring(at, at + 5));
            int quantity = Integer.parseInt(orders.substring(at + 5, at + ORDER_LENGTH));
            outcomes.add(fill(item, quantity));
        }
        return outcomes;
    }

    private Outcome fill(int item, int quantity) {
        List<Stock> found = jdbc.query(
                "SELECT on_hand, unit_price FROM stock WHERE item = ?",
                (row, number) -> new Stock(row.getInt("on_hand"), row.getBigDecimal("unit_price")),
                item);
        if (found.isEmpty()) {
            return new Outcome(item, "UNKNOWN", BigDecimal.ZERO);
        }
        Stock stock = found.get(0);
        if (quantity > stock.onHand()) {
            return new Outcome(item, "SHORT", BigDecimal.ZERO);
        }
        jdbc.update("UPDATE stock SET on_hand = on_hand - ? WHERE item = ?", quantity, item);
        return new Outcome(item, "RESERVED", stock.unitPrice().multiply(BigDecimal.valueOf(quantity)));
    }
}
