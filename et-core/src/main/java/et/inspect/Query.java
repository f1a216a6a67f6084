package et.inspect;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.Map;

/** The parameters of a request. */
final class Query {
    private final Map<String, String> values = new HashMap<>();

    Query(URI uri) {
        String raw = uri.getRawQuery();
        if (raw == null) {
            return;
        }
        for (String pair : raw.split("&", -1)) {
            String[] parts = pair.split("=", 2);
            if (parts.length == 2) {
                values.putIfAbsent(parts[0], URLDecoder.decode(parts[1], UTF_8).strip());
            }
        }
    }

    /** The value, or an empty string if there is none. */
    String text(String name) {
        return values.getOrDefault(name, "");
    }

    String required(String name) {
        if (text(name).isEmpty()) {
            throw new Refusal(Refusal.BAD_REQUEST, name + " is missing. Add &" + name + "=... to the address.");
        }
        return text(name);
    }

    long number(String name, long least, long most) {
        String text = required(name);
        long value;
        try {
            value = Long.parseLong(text);
        } catch (NumberFormatException e) {
            throw outside(name, least, most);
        }
        if (value < least || value > most) {
            throw outside(name, least, most);
        }
        return value;
    }

    long number(String name, long least, long most, long otherwise) {
        return text(name).isEmpty() ? otherwise : number(name, least, most);
    }

    private Refusal outside(String name, long least, long most) {
        String range = most == Long.MAX_VALUE ? least + " or more" : "from " + least + " to " + most;
        return new Refusal(
                Refusal.BAD_REQUEST,
                name + " is \"" + ValueText.cut(text(name), 40) + "\". Pass a whole number, " + range + ".");
    }
}
