package org.uetmodel.emu.config;

import static org.uetmodel.core.Errno.EINVAL;
import static org.uetmodel.core.Errno.EIO;
import static org.uetmodel.core.Errno.ENOENT;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;
import org.uetmodel.emu.io.BadInputException;

/** Reads each mention of a key file once, so that a rehearsal and the real thing load the same material. */
final class KeyFiles {
    private static final int LONGEST = 4096;

    private final Map<Item, String> digitsByMention = new HashMap<>();
    private final Set<Path> paths = new LinkedHashSet<>();

    Set<Path> paths() {
        return paths;
    }

    String read(Item name) {
        return digitsByMention.computeIfAbsent(name, this::load);
    }

    private String load(Item name) {
        Path path = name.beside(name.text());
        paths.add(path);
        try (InputStream in = Files.newInputStream(path)) {
            StringWriter text = new StringWriter();
            new YamlUnicodeReader(new ByteArrayInputStream(in.readNBytes(LONGEST))).transferTo(text);
            return text.toString();
        } catch (NoSuchFileException e) {
            throw name.error(ENOENT, "there is no key file " + path);
        } catch (CharacterCodingException e) {
            throw name.error(EINVAL, path + " must hold 64 hex digits as text");
        } catch (IOException e) {
            throw name.error(EIO, String.valueOf(new BadInputException(path, e).getMessage()));
        }
    }
}
