package dev.rowbot.engine.bridge;

import dev.rowbot.domain.action.Action;
import dev.rowbot.domain.action.Effect;
import dev.rowbot.domain.action.Part;
import dev.rowbot.domain.model.ToolSpec;
import dev.rowbot.engine.tool.Tool;
import dev.rowbot.engine.tool.ToolContext;
import dev.rowbot.engine.tool.Toolset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Tools that were written for another framework. One whose effect has not been declared needs approval. Immutable. */
public final class ForeignTools implements Toolset {
    /** A tool as its own framework runs it, from arguments as JSON text. */
    public record Foreign(ToolSpec spec, Tool.Body<String> body) {}

    private final String name;
    private final List<Foreign> tools;
    private final Map<String, Effect> effects;

    public ForeignTools(String name, List<Foreign> tools) {
        this(name, List.copyOf(tools), Map.of());
    }

    private ForeignTools(String name, List<Foreign> tools, Map<String, Effect> effects) {
        this.name = name;
        this.tools = tools;
        this.effects = effects;
    }

    /** Says what a tool does. Only {@link Effect#READ} lets it run unasked. */
    public ForeignTools declare(String tool, Effect effect) {
        List<String> names = tools.stream().map(foreign -> foreign.spec.name()).toList();
        if (!names.contains(tool)) {
            throw new IllegalArgumentException(
                    name + " has no tool '" + tool + "'. It has: " + String.join(", ", names));
        }
        Map<String, Effect> all = new HashMap<>(effects);
        all.put(tool, effect);
        return new ForeignTools(name, tools, all);
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public List<Tool<?>> tools(ToolContext context) {
        return tools.stream().<Tool<?>>map(this::gated).toList();
    }

    private Tool<String> gated(Foreign foreign) {
        ToolSpec spec = foreign.spec;
        return Tool.named(spec.name(), spec.schema())
                .description(spec.description())
                .action(arguments -> Action.of(effects.getOrDefault(spec.name(), Effect.UNKNOWN), "Call " + spec.name())
                        .showing(Part.code(arguments)))
                .run(foreign.body);
    }
}
