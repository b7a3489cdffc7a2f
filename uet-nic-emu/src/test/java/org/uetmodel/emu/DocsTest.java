package org.uetmodel.emu;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.uetmodel.core.steering.Reason;
import org.uetmodel.emu.config.Host;

/** Runs the commands that the manual shows, and finds the output that it shows. */
class DocsTest {
    @TempDir
    Path dir;

    @ParameterizedTest
    @ValueSource(strings = {"README.md", "uet-nic-emu/README.md", "uet-nic-emu/docs/live.md"})
    void eachCommandWorksAndPrintsWhatIsShown(String page) throws IOException, InterruptedException {
        List<String> lines = blocks(page, "console").flatMap(String::lines).toList();

        Files.createSymbolicLink(dir.resolve("uet"), Path.of(".bin/uet"));
        String script = lines.stream()
                .filter(line -> line.startsWith("$ "))
                .map(line -> line.substring(2))
                .collect(joining(
                        "\n",
                        "set -e; export XDG_STATE_HOME=$PWD/state; mkdir uet-nic-emu; cp -r $EXAMPLES .; cp -r examples uet-nic-emu\n",
                        "\n"));
        Run run = page.endsWith("live.md") ? Run.isolated(dir, script) : Run.bash(dir, script);
        List<String> printed = run.lines();
        lines.stream()
                .filter(line -> !line.startsWith("$ ") && !line.equals("..."))
                .forEach(line -> assertTrue(printed.contains(line), line));
    }

    @Test
    void theAnnotatedConfigurationLoads() throws IOException {
        Files.writeString(dir.resolve("train.key"), "ab".repeat(32));
        Files.writeString(dir.resolve("backup.key"), "cd".repeat(32));
        assertEquals(
                3,
                Host.parse(
                                dir.resolve("nic.yaml"),
                                blocks("uet-nic-emu/docs/configuration.md", "yaml")
                                        .collect(joining())
                                        .getBytes(UTF_8))
                        .pendingEvents());
    }

    @Test
    void theVerdictsPageListsEveryReasonInOrder() throws IOException {
        assertEquals(
                Stream.of(Reason.values())
                        .map(reason -> "| `" + reason.label() + "` | "
                                + reason.verdict().label() + " | " + requireNonNullElse(reason.returnCode(), "") + " ")
                        .toList(),
                Files.readAllLines(Path.of("docs/verdicts.md")).stream()
                        .filter(line -> line.startsWith("| `"))
                        .map(line -> line.replaceFirst("\\|[^|]*\\|$", ""))
                        .toList());
    }

    private static Stream<String> blocks(String page, String language) throws IOException {
        return Pattern.compile("(?s)```" + language + "\n(.*?)```")
                .matcher(Files.readString(Needs.ROOT.resolve(page)))
                .results()
                .map(block -> block.group(1));
    }
}
