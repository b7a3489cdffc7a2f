package org.uetmodel.core.quota;

import static org.uetmodel.core.Errno.EINVAL;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** A device, as the controller knows it. */
public record QuotaDevice(String name, List<String> resourceTypes) {
    public static final String HCA_HANDLE = "hca_handle";
    public static final String HCA_OBJECT = "hca_object";

    /** A device with the kernel's two resource types, and then its own. */
    public static QuotaDevice withOwnTypes(String name, List<String> ownTypes) {
        Set<String> types = new LinkedHashSet<>(List.of(HCA_HANDLE, HCA_OBJECT));
        types.addAll(ownTypes);
        return new QuotaDevice(name, List.copyOf(types));
    }

    int indexOf(String resourceType) {
        int index = resourceTypes.indexOf(resourceType);
        if (index < 0) {
            throw EINVAL.because(
                    name + " has no resource type '" + resourceType + "', only " + String.join(", ", resourceTypes));
        }
        return index;
    }
}
