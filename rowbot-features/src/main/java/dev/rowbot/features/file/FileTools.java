package dev.rowbot.features.file;

import dev.rowbot.engine.tool.Tool;
import dev.rowbot.engine.tool.ToolContext;
import dev.rowbot.engine.tool.Toolset;
import dev.rowbot.ports.file.Disk;
import java.util.List;

/**
 * {@code read_file}, {@code write_file}, {@code edit_file}, {@code list_files} and {@code search_files}, and the project's
 * {@code AGENTS.md} files for the prompt.
 */
public final class FileTools implements Toolset {
    private final Disk disk;

    private FileTools(Disk disk) {
        this.disk = disk;
    }

    public static FileTools using(Disk disk) {
        return new FileTools(disk);
    }

    @Override
    public String name() {
        return "files";
    }

    @Override
    public List<Tool<?>> tools(ToolContext context) {
        return List.of(
                ReadFile.on(disk), WriteFile.on(disk), EditFile.on(disk), ListFiles.on(disk), SearchFiles.on(disk));
    }

    @Override
    public String instructions(ToolContext context) {
        return new ProjectInstructions(disk, context).text();
    }
}
