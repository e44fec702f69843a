package dev.coppice.cli;

import dev.coppice.config.Sha256;
import dev.coppice.json.Json;
import dev.coppice.store.lucene.LuceneStore;

/** Has a spare core initialise the libraries that nearly every command needs, while the command line and the config are read. */
final class Preloading {
    private Preloading() {}

    static void start() {
        if (Runtime.getRuntime().availableProcessors() > 1)
            Thread.ofPlatform().daemon().name("coppice-preload").start(Preloading::load);
    }

    private static void load() {
        Sha256.of("");
        Json.parser("").close();
        LuceneStore.loadCodecs();
    }
}
