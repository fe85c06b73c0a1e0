package dev.rowbot.testkit.store;

import dev.rowbot.engine.MemoryStore;
import dev.rowbot.ports.store.Store;

class MemoryStoreContractTest extends StoreContract {
    private final Store store = new MemoryStore();

    @Override
    protected Store connect() {
        return store;
    }
}
