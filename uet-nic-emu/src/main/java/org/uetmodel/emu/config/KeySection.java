package org.uetmodel.emu.config;

import static org.uetmodel.core.Errno.EINVAL;

import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.uetmodel.security.KeyMaterial;
import org.uetmodel.security.KeySettings;

/** The settings and material in a key's mapping. Closing it wipes our copy of the material. */
final class KeySection implements AutoCloseable {

    final KeySettings settings;
    final Map<Integer, Optional<KeyMaterial>> materialByAn = new HashMap<>();

    /** @param base gives the settings that the mapping leaves out, or is null for a new key */
    KeySection(Item key, @Nullable KeySettings base, KeyFiles files) {
        KeySettings old = base != null
                ? base
                : key.blame(() ->
                        KeySettings.of(key.get("sdi").integer(), key.get("mode").keyword(KeySettings.Mode.values())));
        settings = key.blame(() -> new KeySettings(
                key.integer("sdi", old.sdi()),
                key.get("mode", mode -> mode.keyword(KeySettings.Mode.values()), old.mode()),
                key.get("role", role -> role.keyword(KeySettings.Role.values()), old.role()),
                key.get("ssi", ssi -> ssi.isNull() ? OptionalLong.empty() : OptionalLong.of(ssi.number()), old.ssi()),
                key.integer("epoch", old.epoch()),
                key.get("rekey-mask", Item::number, old.rekeyMask()),
                key.integer("rekey-shift", old.rekeyShift()),
                key.integer("send-an", old.sendAn()),
                key.flag("test", old.test())));
        for (int an = 0; an < 2; an++) {
            Item material = key.find("an" + an);
            if (material != null) {
                materialByAn.put(an, material.isNull() ? Optional.empty() : Optional.of(material(material, files)));
            }
        }
    }

    @Nullable
    KeyMaterial material(int an) {
        return materialByAn.getOrDefault(an, Optional.empty()).orElse(null);
    }

    @Override
    public void close() {
        materialByAn.values().forEach(material -> material.ifPresent(KeyMaterial::close));
    }

    private static KeyMaterial material(Item item, KeyFiles files) {
        String digits = (item.isText()
                        ? item.text()
                        : files.read(item.mapping(Keys.KEY_FILE).get("file")))
                .strip();
        if (!digits.matches("(0[xX])?\\p{XDigit}{64}")) {
            throw item.error(EINVAL, item.name() + " must be 64 hex digits");
        }
        byte[] bytes = HexFormat.of().parseHex(digits, digits.length() - 64, digits.length());
        try {
            return KeyMaterial.of(bytes);
        } finally {
            Arrays.fill(bytes, (byte) 0);
        }
    }
}
