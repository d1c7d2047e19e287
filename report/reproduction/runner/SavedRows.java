package lockstep;

import java.sql.SQLException;

/** The rows of a case, kept aside while a service starts. It may add or delete rows as it does. */
final class SavedRows {
    private static final String EACH_TABLE = String.join("\n",
            "DO $$ DECLARE t record; BEGIN FOR t IN",
            "SELECT c.oid, c.oid::regclass AS name, string_agg(quote_ident(a.attname), ', ') AS columns",
            "FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace JOIN pg_attribute a ON a.attrelid = c.oid",
            "WHERE c.relkind = 'r' AND n.nspname !~ '^(pg_|information_schema$|lockstep_rows$)'",
            "AND a.attnum > 0 AND NOT a.attisdropped AND a.attgenerated = '' GROUP BY c.oid",
            "LOOP ");
    private static final String SAVE = "DROP SCHEMA IF EXISTS lockstep_rows CASCADE; CREATE SCHEMA lockstep_rows; " + EACH_TABLE
            + "EXECUTE format('CREATE TABLE lockstep_rows.t%s AS TABLE ONLY %s', t.oid, t.name); END LOOP; END $$";
    /** As a replica, the session fires no trigger and checks no foreign key. */
    private static final String RESTORE = "SET session_replication_role = replica; " + EACH_TABLE
            + "CONTINUE WHEN to_regclass('lockstep_rows.t' || t.oid) IS NULL;"
            + "EXECUTE format('DELETE FROM ONLY %s', t.name);"
            + "EXECUTE format('INSERT INTO %s (%s) OVERRIDING SYSTEM VALUE SELECT %2$s FROM lockstep_rows.t%3$s', t.name, t.columns, t.oid);"
            + "END LOOP; END $$";

    /** Null for a port that has none. */
    private final Database database;

    SavedRows(Database database) throws SQLException {
        this.database = database;
        if (database != null) {
            database.execute(SAVE);
        }
    }

    void restore() throws SQLException {
        if (database != null) {
            database.execute(RESTORE);
        }
    }
}
