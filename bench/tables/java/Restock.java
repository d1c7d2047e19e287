import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.util.Map;
import java.util.TreeMap;

/** One port with two places for its stock. Its argument says which. */
public final class Restock {
    private interface Stock extends AutoCloseable {
        /** Null for an item that is not there. */
        Integer quantityOf(String item) throws Exception;

        void store(String item, int quantity) throws Exception;
    }

    private static final class InFile implements Stock {
        private final Path path = Path.of(System.getenv("DD_STOCK"));
        private final Map<String, String> records = new TreeMap<>();

        InFile() throws Exception {
            String all = Files.readString(path);
            for (int at = 0; at < all.length(); at += 32) {
                records.put(all.substring(at, at + 6), all.substring(at, at + 32));
            }
        }

        public Integer quantityOf(String item) {
            return records.containsKey(item) ? Integer.valueOf(records.get(item).substring(26)) : null;
        }

        public void store(String item, int quantity) {
            records.put(item, records.get(item).substring(0, 26) + String.format("%06d", quantity));
        }

        public void close() throws Exception {
            Files.writeString(path, String.join("", records.values()));
        }
    }

    private static final class InTable implements Stock {
        private final Connection database = DriverManager.getConnection(System.getenv("JDBC_URL"));
        private final PreparedStatement find = database.prepareStatement("SELECT quantity FROM stock WHERE item = ?");
        private final PreparedStatement update = database.prepareStatement("UPDATE stock SET quantity = ? WHERE item = ?");

        InTable() throws Exception {
            database.setAutoCommit(false);
        }

        public Integer quantityOf(String item) throws Exception {
            find.setString(1, item.stripTrailing());
            try (ResultSet row = find.executeQuery()) {
                return row.next() ? row.getInt(1) : null;
            }
        }

        public void store(String item, int quantity) throws Exception {
            update.setInt(1, quantity);
            update.setString(2, item.stripTrailing());
            update.executeUpdate();
        }

        public void close() throws Exception {
            database.commit();
            database.close();
        }
    }

    public static void main(String[] args) throws Exception {
        String moves = Files.readString(Path.of(System.getenv("DD_MOVES")));
        try (Stock stock = args[0].equals("table") ? new InTable() : new InFile()) {
            for (int at = 0; at < moves.length(); at += 10) {
                String item = moves.substring(at, at + 6);
                Integer quantity = stock.quantityOf(item);
                if (quantity == null) {
                    System.out.println("UNKNOWN " + item);
                } else {
                    stock.store(item, (quantity + Integer.parseInt(moves.substring(at + 6, at + 10))) % 1_000_000);
                }
            }
        }
    }
}
