package org.uetmodel.core.verbs;

import static org.uetmodel.core.Errno.EINVAL;

import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.uetmodel.core.ControlException;
import org.uetmodel.core.tables.KeyEntry;
import org.uetmodel.core.tables.Tables;
import org.uetmodel.security.KeyMaterial;
import org.uetmodel.security.KeySettings;
import org.uetmodel.security.KeyState;

/**
 * A change to a live key, which takes effect all at once.
 *
 * @param settings with the same SDI
 * @param materialByAn the associations to load or, where empty, to unload; any other stays
 */
public record KeyUpdate(KeySettings settings, Map<Integer, Optional<KeyMaterial>> materialByAn) {
    public KeyUpdate {
        materialByAn = Map.copyOf(materialByAn);
        if (!Set.of(0, 1).containsAll(materialByAn.keySet())) {
            throw EINVAL.because("an association number is 0 or 1");
        }
    }

    public static KeyUpdate load(KeySettings settings, int an, KeyMaterial material) {
        return new KeyUpdate(settings, Map.of(an, Optional.of(material)));
    }

    public static KeyUpdate unload(KeySettings settings, int an) {
        return new KeyUpdate(settings, Map.of(an, Optional.empty()));
    }

    /** @param check may refuse the new state */
    void applyTo(KeyEntry key, Tables tables, Consumer<KeyState> check) {
        if (settings.sdi() != key.sdi()) {
            throw EINVAL.because("a key keeps its SDI");
        }
        KeyState next = key.domain().state().with(settings, materialByAn);
        try {
            check.accept(next);
        } catch (ControlException refusal) {
            next.wipe();
            throw refusal;
        }
        tables.retire(key.domain().replace(next)::wipe);
    }
}
