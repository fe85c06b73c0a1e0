package dev.rowbot.cli.feature;

import com.google.inject.Binder;
import com.google.inject.Guice;
import com.google.inject.Injector;
import com.google.inject.Module;
import com.google.inject.TypeLiteral;
import com.google.inject.util.Modules;
import dev.rowbot.cli.console.Invocation;
import dev.rowbot.cli.console.Lifetime;
import java.util.List;

/** The features and the process that they serve, as one Guice module. */
public record Wiring(List<Feature> features, Invocation invocation, Lifetime lifetime) implements Module {
    /** Creates nothing until it is asked for. {@code overrides} replace the features' own bindings. */
    public Injector injector(Module... overrides) {
        return Guice.createInjector(
                overrides.length == 0 ? this : Modules.override(this).with(overrides));
    }

    @Override
    public void configure(Binder binder) {
        binder.bind(Invocation.class).toInstance(invocation);
        binder.bind(Lifetime.class).toInstance(lifetime);
        binder.bind(new TypeLiteral<List<Feature>>() {}).toInstance(features);
        features.forEach(binder::install);
    }

    // Guice hashes its modules, and a record's own methods are slow to link.
    @Override
    public boolean equals(Object other) {
        return this == other;
    }

    @Override
    public int hashCode() {
        return System.identityHashCode(this);
    }
}
