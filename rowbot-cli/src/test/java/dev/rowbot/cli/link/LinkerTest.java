package dev.rowbot.cli.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import com.google.common.reflect.ClassPath;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.LongBinaryOperator;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class LinkerTest {
    interface Greeter {
        default Supplier<String> greeting(String name) {
            return () -> word() + name;
        }

        private String word() {
            return "Hello ";
        }
    }

    /** Every form of lambda and method reference, and the names of the classes that stand for them. */
    public static final class Forms implements Greeter, Function<List<String>, List<Object>> {
        @Override
        @SuppressWarnings({"unchecked", "rawtypes"})
        public List<Object> apply(List<String> classes) {
            long wide = classes.size() + 7L;
            double half = wide / 2.0;
            List<Object> results = new ArrayList<>();
            LongBinaryOperator captures = (one, other) -> (long) (one * wide + other * half);
            Supplier<String> bound = this::secret;
            Function<String, String> unbound = String::strip;
            BiFunction<List<String>, Integer, String> unboxes = List::get;
            Function<String, StringBuilder> constructs = StringBuilder::new;
            IntFunction<String[]> array = String[]::new;
            Consumer<Object> dropsResult = results::add;
            Supplier<String> inInterface = greeting("you");

            dropsResult.accept(captures.applyAsLong(2, 4));
            results.addAll(List.of(bound.get(), unbound.apply(" a "), unboxes.apply(List.of("b"), 0)));
            results.addAll(List.of(constructs.apply("c").toString(), array.apply(3).length, inInterface.get()));
            try {
                results.add(((Function) unbound).apply(1));
            } catch (ClassCastException e) {
                results.add("wrong type");
            }
            List.of(captures, bound, unbound, constructs, array, dropsResult, inInterface)
                    .forEach(lambda -> classes.add(lambda.getClass().getName()));
            return results;
        }

        private String secret() {
            return "private";
        }
    }

    @Test
    @SuppressWarnings("unchecked")
    void linkedLambdasDoWhatTheOriginalsDo() throws Exception {
        var linked = (Function<List<String>, List<Object>>) new Linked("dev.rowbot.cli.link.")
                .loadClass(Forms.class.getName())
                .getConstructor()
                .newInstance();
        List<String> classes = new ArrayList<>();

        assertThat(linked.apply(classes))
                .containsExactly(28L, "private", "a", "b", "c", 3, "Hello you", "wrong type")
                .isEqualTo(new Forms().apply(new ArrayList<>()));
        assertThat(classes).hasSize(7).allMatch(name -> name.contains("$$Linked"));
    }

    @Test
    void javaVerifiesAllOfRowbotOnceItIsLinked() throws Exception {
        var all = new Linked("dev.rowbot.");

        // Asking for its members makes Java verify a class, without running any of it.
        assertThatNoException().isThrownBy(() -> {
            for (String name : all.classes.keySet()) {
                var unused = all.loadClass(name.replace('/', '.')).getDeclaredConstructors();
            }
        });
        assertThat(all.classes.keySet()).anyMatch(name -> name.matches("dev/rowbot/engine/.*\\$\\$Linked\\d+"));
    }

    /** Loads linked copies of the classes whose names start with a prefix. */
    private static final class Linked extends ClassLoader {
        final Map<String, byte[]> classes = new HashMap<>();

        Linked(String prefix) throws IOException {
            super(LinkerTest.class.getClassLoader());
            for (ClassPath.ClassInfo type : ClassPath.from(getParent()).getAllClasses()) {
                if (type.getName().startsWith(prefix)) {
                    classes.putAll(Linker.link(type.asByteSource().read()));
                }
            }
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            byte[] bytes = classes.get(name.replace('.', '/'));
            if (bytes == null) {
                return super.loadClass(name, resolve);
            }
            Class<?> loaded = findLoadedClass(name);
            return loaded == null ? defineClass(name, bytes, 0, bytes.length) : loaded;
        }
    }
}
