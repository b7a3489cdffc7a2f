package org.uetmodel.emu.capture;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.uetmodel.emu.io.BadInputException;

/**
 * A number for each capture interface, as {@code --port} and {@code --vlan} give it.
 *
 * @param forAll for every interface that is not named
 * @param byInterface by pcapng interface ID or name, or by SLL2 index
 */
public record InterfaceValues(OptionalInt forAll, Map<String, Integer> byInterface) {
    public static final InterfaceValues NONE = new InterfaceValues(OptionalInt.empty(), Map.of());

    /** Takes arguments of the forms {@code N} and {@code IFACE=N}. */
    public static InterfaceValues parse(String option, List<String> arguments, int min, int max) {
        Map<String, Integer> values = new HashMap<>();
        for (String argument : arguments) {
            int equals = argument.lastIndexOf('=');
            String number = argument.substring(equals + 1);
            if (!number.matches("\\d{1,9}") || Integer.parseInt(number) < min || Integer.parseInt(number) > max) {
                throw new BadInputException(option + " " + argument + ": expected a number within " + min + "-" + max);
            }
            if (values.put(argument.substring(0, Math.max(0, equals)), Integer.parseInt(number)) != null) {
                throw new BadInputException(option + " " + argument + ": the interface already has a value");
            }
        }
        Integer forAll = values.remove("");
        return new InterfaceValues(forAll == null ? OptionalInt.empty() : OptionalInt.of(forAll), values);
    }

    /** Returns the value of an interface; {@code unset} if the option was not given, and 0 if it names only others. */
    int of(int id, String name, int unset) {
        Integer named = byInterface.getOrDefault(name, byInterface.get(Integer.toString(id)));
        return named != null ? named : forAll.orElse(byInterface.isEmpty() ? unset : 0);
    }
}
