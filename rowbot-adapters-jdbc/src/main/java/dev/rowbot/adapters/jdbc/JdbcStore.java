package dev.rowbot.adapters.jdbc;

import dev.rowbot.ports.store.ApprovalStore;
import dev.rowbot.ports.store.ConversationStore;
import dev.rowbot.ports.store.Shelf;
import dev.rowbot.ports.store.Store;
import java.nio.file.Path;
import java.util.List;

/** The store on a SQL database. It connects, and brings the tables up to date, when it is first used. */
public final class JdbcStore implements Store {
    private final Database database;
    private final Leases leases;
    private final ConversationStore conversations;
    private final ApprovalStore approvals;

    private JdbcStore(Database database) {
        var codec = new Codec();
        this.database = database;
        this.leases = new Leases(database, codec);
        this.conversations = new JdbcConversations(database, codec, leases);
        this.approvals = new JdbcApprovals(database, codec);
    }

    /** A store in one SQLite file, made if need be, that any number of processes on this computer can share. */
    public static JdbcStore sqlite(Path file) {
        return new JdbcStore(new Sqlite(file.toAbsolutePath()));
    }

    @Override
    public ConversationStore conversations() {
        return conversations;
    }

    @Override
    public ApprovalStore approvals() {
        return approvals;
    }

    @Override
    public Shelf shelf(String name) {
        return new JdbcShelf(database, name);
    }

    @Override
    public List<Path> files() {
        return database.files();
    }

    @Override
    public void close() {
        leases.closeAll();
        database.close();
    }
}
