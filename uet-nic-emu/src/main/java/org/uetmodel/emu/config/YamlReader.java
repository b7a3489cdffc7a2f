package org.uetmodel.emu.config;

import static org.uetmodel.core.Errno.EINVAL;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.MappingStartEvent;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.uetmodel.emu.io.BadInputException;

/** Builds {@link Item}s from the library's events, within limits on size, nesting and what aliases expand to. */
final class YamlReader {
    static final int MAX_BYTES = 16 << 20;
    static final int MAX_DEPTH = 16;
    static final int MAX_VALUES = 2_000_000;

    private static final Set<String> NULLS = Set.of("", "~", "null", "Null", "NULL");

    private record Anchored(Item item, int values) {}

    private final Path file;
    private final Iterator<Event> events;
    private final Map<String, Anchored> anchors = new HashMap<>();
    private int values;

    private YamlReader(Path file, InputStream yaml) {
        this.file = file;
        events = new Parse(LoadSettings.builder().setCodePointLimit(MAX_BYTES).build())
                .parseInputStream(yaml)
                .iterator();
    }

    /** Reads at most one byte past the limit, which {@link #read} then refuses. */
    static byte[] bytesOf(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return in.readNBytes(MAX_BYTES + 1);
        } catch (IOException e) {
            throw new BadInputException(file, e);
        }
    }

    /** @param file names the text in errors, and key files are looked for beside it */
    static Item read(Path file, byte[] yaml) {
        if (yaml.length > MAX_BYTES) {
            throw new BadInputException(file + ": EINVAL: a configuration has at most " + (MAX_BYTES >> 20) + " MiB");
        }
        try {
            return new YamlReader(file, new ByteArrayInputStream(yaml)).document();
        } catch (MarkedYamlEngineException e) {
            // Not the library's whole message: that quotes the line, which may hold a key.
            throw new BadInputException(
                    file + ":" + line(e.getProblemMark()) + ": EINVAL: not YAML: " + e.getProblem());
        } catch (YamlEngineException e) {
            String cause = e.getCause() instanceof CharacterCodingException
                    ? "the text is not UTF-8, or UTF-16 with a byte-order mark"
                    : e.getMessage();
            throw new BadInputException(file + ": EINVAL: not YAML: " + cause);
        }
    }

    private Item document() {
        Item root = new Item(file, 1, "the file", null);
        while (events.hasNext()) {
            if (events.next() instanceof NodeEvent start) {
                Item document = item(start, "the file", 0);
                if (!root.isNull() && !document.isNull()) {
                    throw document.error(EINVAL, "a configuration is one YAML document");
                }
                root = document.isNull() ? root : document;
            }
        }
        return root;
    }

    private Item item(NodeEvent start, String name, int depth) {
        int line = line(start.getStartMark());
        int valuesBefore = values++;
        Item item;
        if (start instanceof AliasEvent alias) {
            Anchored anchored = anchors.get(alias.getAlias().getValue());
            if (anchored == null) {
                throw new Item(file, line, name, null).error(EINVAL, "an alias has no anchor before it");
            }
            values += anchored.values;
            item = anchored.item.named(name);
        } else if (start instanceof ScalarEvent scalar) {
            item = new Item(
                    file, line, name, scalar.isPlain() && NULLS.contains(scalar.getValue()) ? null : scalar.getValue());
        } else if (depth == MAX_DEPTH) {
            throw new Item(file, line, name, null).error(EINVAL, "nested more than " + MAX_DEPTH + " deep");
        } else {
            item = new Item(file, line, name, start instanceof MappingStartEvent ? mapping(depth) : list(name, depth));
        }
        if (values > MAX_VALUES) {
            throw item.error(EINVAL, "more than " + MAX_VALUES + " values, with aliases expanded");
        }
        if (start.getAnchor().isPresent() && !(start instanceof AliasEvent)) {
            anchors.put(start.getAnchor().get().getValue(), new Anchored(item, values - valuesBefore));
        }
        return item;
    }

    private List<Item> list(String name, int depth) {
        List<Item> elements = new ArrayList<>(2);
        for (Event event = events.next(); !(event instanceof CollectionEndEvent); event = events.next()) {
            elements.add(item((NodeEvent) event, name, depth + 1));
        }
        return elements;
    }

    private Item.Entries mapping(int depth) {
        List<Item> keys = new ArrayList<>(4);
        List<Item> entries = new ArrayList<>(4);
        for (Event event = events.next(); !(event instanceof CollectionEndEvent); event = events.next()) {
            Item key = item((NodeEvent) event, "a key", depth + 1);
            keys.add(key);
            entries.add(item((NodeEvent) events.next(), key.text(), depth + 1));
        }
        return new Item.Entries(keys, entries);
    }

    private static int line(Optional<Mark> mark) {
        return mark.isPresent() ? mark.get().getLine() + 1 : 1;
    }
}
