package org.uetmodel.emu.config;

import static org.uetmodel.core.Errno.EINVAL;
import static org.uetmodel.core.Errno.ENOENT;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.uetmodel.core.ControlException;
import org.uetmodel.core.Errno;
import org.uetmodel.core.tables.Range;
import org.uetmodel.emu.io.BadInputException;
import org.uetmodel.emu.io.Text;
import org.uetmodel.wire.IpAddress;

/** One value of a configuration, with its place in the file. Each accessor throws an error that names that place. */
final class Item {
    record Entries(List<Item> keys, List<Item> values) {}

    private final Path file;
    private final int line;
    /** The key that it stands under. */
    private final String name;
    /** A string, a list of items, or entries. */
    private final @Nullable Object value;

    Item(Path file, int line, String name, @Nullable Object value) {
        this.file = file;
        this.line = line;
        this.name = name;
        this.value = value;
    }

    Item named(String name) {
        return new Item(file, line, name, value);
    }

    int line() {
        return line;
    }

    String name() {
        return name;
    }

    Path beside(String fileName) {
        return parsed(fileName, file::resolveSibling);
    }

    BadInputException error(Errno errno, String cause) {
        return new BadInputException(file + ":" + line + ": " + errno + ": " + cause);
    }

    /** Runs control calls, and puts this place on any refusal. */
    <T> T blame(Supplier<T> calls) {
        try {
            return calls.get();
        } catch (ControlException e) {
            throw new BadInputException(file + ":" + line + ": " + e.getMessage());
        } catch (IllegalArgumentException e) {
            throw error(EINVAL, String.valueOf(e.getMessage()));
        }
    }

    void blame(Runnable calls) {
        blame(() -> {
            calls.run();
            return this;
        });
    }

    boolean isNull() {
        return value == null;
    }

    boolean isText() {
        return value instanceof String;
    }

    /** Checks that it is a mapping, with only these keys and each at most once. */
    Item mapping(List<String> allowed) {
        List<Item> keys = entries().keys;
        for (int i = 0; i < keys.size(); i++) {
            Item key = keys.get(i);
            if (!allowed.contains(key.text())) {
                throw key.error(
                        EINVAL, "unknown key '" + key.text() + "' in " + name + Text.suggestion(key.text(), allowed));
            }
            if (find(key.text()) != entries().values.get(i)) {
                throw key.error(EINVAL, "the key '" + key.text() + "' is given twice");
            }
        }
        return this;
    }

    List<Item> values() {
        return entries().values;
    }

    @Nullable
    Item find(String key) {
        for (Item entry : entries().values) {
            if (entry.name.equals(key)) {
                return entry;
            }
        }
        return null;
    }

    Item get(String key) {
        Item entry = find(key);
        if (entry == null) {
            throw error(EINVAL, "'" + key + "' is missing from " + name);
        }
        return entry;
    }

    <T> T get(String key, Function<Item, T> reader, T absent) {
        Item entry = find(key);
        return entry == null ? absent : reader.apply(entry);
    }

    int integer(String key, int absent) {
        Item entry = find(key);
        return entry == null ? absent : entry.integer();
    }

    boolean flag(String key, boolean absent) {
        Item entry = find(key);
        return entry == null ? absent : entry.flag();
    }

    boolean flag() {
        return keyword(List.of("false", "true")) == 1;
    }

    /** The list under a key, which is empty if the key is absent. */
    List<Item> list(String key) {
        Item entry = find(key);
        return entry == null ? List.of() : entry.list();
    }

    /** One bare value counts as a list. */
    @SuppressWarnings("unchecked")
    List<Item> list() {
        return value == null ? List.of() : value instanceof List<?> elements ? (List<Item>) elements : List.of(this);
    }

    /** For a list that narrows something, where an empty one must not be read as "all". */
    List<Item> nonEmptyList() {
        if (list().isEmpty()) {
            throw error(EINVAL, name + " is empty, and so selects nothing");
        }
        return list();
    }

    String text() {
        if (value instanceof String text) {
            return text;
        }
        throw error(EINVAL, name + (value == null ? " has no value" : " takes one value, not a list or a mapping"));
    }

    /** Up to 64 bits, unsigned. */
    long number() {
        return number(text());
    }

    int integer() {
        return integer(text());
    }

    /** The two ends of {@code first-last}, or one number twice. */
    int[] bounds() {
        int dash = text().indexOf('-', 1);
        return dash < 0
                ? new int[] {integer(), integer()}
                : new int[] {integer(text().substring(0, dash)), integer(text().substring(dash + 1))};
    }

    Range range() {
        int[] bounds = bounds();
        return blame(() -> new Range(bounds[0], bounds[1]));
    }

    <E extends Enum<E>> E keyword(E[] constants) {
        return constants[
                keyword(Stream.of(constants)
                        .map(constant ->
                                constant.name().toLowerCase(Locale.ROOT).replace('_', '-'))
                        .toList())];
    }

    IpAddress address() {
        return parsed(text().strip(), IpAddress::parse);
    }

    <T> T parsed(Function<String, T> parser) {
        return parsed(text().strip(), parser);
    }

    /** Looks the text up, or throws ENOENT. */
    <T> T lookUp(String kind, Map<String, T> known) {
        T found = known.get(text());
        if (found == null) {
            throw error(
                    ENOENT,
                    "there is no " + kind + " named '" + text() + "'" + Text.suggestion(text(), known.keySet()));
        }
        return found;
    }

    private <T> T parsed(String text, Function<String, T> parser) {
        return blame(() -> parser.apply(text));
    }

    private int keyword(List<String> words) {
        int index = words.indexOf(text().strip().toLowerCase(Locale.ROOT));
        if (index < 0) {
            throw error(EINVAL, name + " is one of " + String.join(", ", words) + ", not '" + text() + "'");
        }
        return index;
    }

    private int integer(String text) {
        long number = number(text);
        if (number >>> 31 != 0) {
            throw error(EINVAL, name + " cannot be as large as " + text);
        }
        return (int) number;
    }

    private long number(String text) {
        try {
            return Text.parseUnsigned(text);
        } catch (NumberFormatException e) {
            throw error(EINVAL, name + " is a decimal or 0x number of up to 64 bits, not '" + text + "'");
        }
    }

    private Entries entries() {
        if (value instanceof Entries entries) {
            return entries;
        }
        throw error(EINVAL, name + (value == null ? " is empty" : " takes keys with values"));
    }
}
