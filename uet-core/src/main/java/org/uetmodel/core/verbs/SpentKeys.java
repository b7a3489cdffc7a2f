package org.uetmodel.core.verbs;

import static org.uetmodel.core.Errno.EEXIST;

import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.uetmodel.security.KeyMaterial;
import org.uetmodel.security.KeyState;

/**
 * Remembers the key material of ended jobs, by SDI and JobID. A packet recorded then would authenticate for a later job
 * with all three the same, even if the key was destroyed and made again.
 */
final class SpentKeys {
    private final Map<Long, Set<KeyMaterial.Id>> spent = new HashMap<>();

    static void requireFresh(KeyState key, Set<KeyMaterial.Id> forbidden, int jobId) {
        if (!Collections.disjoint(key.materialIds(), forbidden)) {
            throw EEXIST.because("an earlier job with JobID " + jobId
                    + " used this key material, so its recorded packets would be accepted");
        }
    }

    Set<KeyMaterial.Id> of(int sdi, int jobId) {
        return Set.copyOf(spent.getOrDefault(key(sdi, jobId), Set.of()));
    }

    void add(int sdi, int jobId, Set<KeyMaterial.Id> material) {
        spent.computeIfAbsent(key(sdi, jobId), unused -> new HashSet<>()).addAll(material);
    }

    private static long key(int sdi, int jobId) {
        return ((long) sdi << 32) | jobId;
    }
}
