package lockstep;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** The database of one case: its tables are filled before the port runs, and written to files afterwards. */
final class Database implements AutoCloseable {
    private static final AtomicInteger MADE = new AtomicInteger();
    private static final int CELL_WORDS = 3;

    private final Postgres server;
    private final String name = "case" + MADE.incrementAndGet();

    Database(Postgres server, Path script) throws IOException, SQLException {
        this.server = server;
        execute("postgres", "CREATE DATABASE " + name);
        execute(name, Files.readString(script));
    }

    /** What each placeholder of a case's sheet stands for. */
    Map<String, String> places() {
        return Map.of("{jdbc_url}", server.url(name), "{db_port}", "" + server.port, "{db_name}", name, "{db_password}", server.password);
    }

    void execute(String sql) throws SQLException {
        execute(name, sql);
    }

    private void execute(String database, String sql) throws SQLException {
        try (Connection connection = server.connect(database); Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            statement.execute(sql);
        }
    }

    /** For a file that the port keeps as a table, the query gives all its records as one text, or null if a row is lost. */
    private void writeRecords(Path file, String query) throws IOException, SQLException {
        try (Connection connection = server.connect(name); ResultSet rows = connection.createStatement().executeQuery(query)) {
            rows.next();
            String records = rows.getString(1);
            if (records != null) {
                Files.writeString(file, records);
            }
        }
    }

    /** The words are: the file, the query, and for each cell its column, kind and width. Rows are in the order of their bytes. */
    void writeTable(List<String> words) throws IOException, SQLException {
        if (words.size() == 2) {
            writeRecords(Path.of(words.get(0)), words.get(1));
            return;
        }
        List<String> records = new ArrayList<>();
        try (Connection connection = server.connect(name); ResultSet rows = connection.createStatement().executeQuery(words.get(1))) {
            while (rows.next()) {
                StringBuilder record = new StringBuilder();
                for (int at = 2; at < words.size(); at += CELL_WORDS) {
                    int width = Integer.parseInt(words.get(at + 2));
                    byte[] cell = cell(rows.getString(Integer.parseInt(words.get(at))), words.get(at + 1));
                    record.append(new String(cell, StandardCharsets.ISO_8859_1) + " ".repeat(width), 0, width);
                }
                records.add(record.toString());
            }
        }
        Collections.sort(records);
        Files.writeString(Path.of(words.get(0)), String.join("", records), StandardCharsets.ISO_8859_1);
    }

    private static byte[] cell(String value, String kind) {
        if (value != null && kind.equals("float")) {
            return ByteBuffer.allocate(Double.BYTES).putDouble(Double.parseDouble(value)).array();
        }
        String text = value == null ? "NULL" : kind.equals("number") ? value : "'" + (kind.equals("varchar") ? value : value.replaceFirst(" +\\z", "")) + "'";
        return text.getBytes(StandardCharsets.UTF_8);
    }

    @Override
    public void close() throws SQLException {
        execute("postgres", "DROP DATABASE " + name + " WITH (FORCE)");
    }
}
