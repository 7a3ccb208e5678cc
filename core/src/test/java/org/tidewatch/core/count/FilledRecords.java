package org.tidewatch.core.count;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.tidewatch.core.signal.Measures;

/** Makes records with a random value in every component, including those that a record gains later. */
final class FilledRecords {
    private final Random random;

    FilledRecords(long seed) {
        random = new Random(seed);
    }

    <T extends Record> T of(Class<T> type) {
        return type.cast(valueOf(type));
    }

    private Object valueOf(Type type) {
        if (type instanceof ParameterizedType generic) {
            Type[] parts = generic.getActualTypeArguments();
            if (generic.getRawType() == List.class) {
                return List.of(valueOf(parts[0]), valueOf(parts[0]));
            }
            if (generic.getRawType() == Map.class) {
                return Map.of(valueOf(parts[0]), valueOf(parts[1]));
            }
        }
        if (type instanceof Class<?> plain && plain.isRecord()) {
            return recordOf(plain);
        }
        if (type instanceof Class<?> plain && plain.isEnum()) {
            return plain.getEnumConstants()[random.nextInt(plain.getEnumConstants().length)];
        }
        return switch (type.getTypeName()) {
            case "java.lang.String" -> "é水😀" + random.nextLong();
            case "long", "java.lang.Long" -> random.nextLong();
            case "int" -> random.nextInt();
            case "double" -> random.nextDouble();
            case "boolean" -> random.nextBoolean();
            case "long[]" -> random.longs(Measures.COUNT).toArray();
            default -> throw new IllegalArgumentException("Add a way to make a value of " + type);
        };
    }

    private Object recordOf(Class<?> type) {
        RecordComponent[] components = type.getRecordComponents();
        try {
            return type.getConstructor(
                            Stream.of(components).map(RecordComponent::getType).toArray(Class<?>[]::new))
                    .newInstance(Arrays.stream(components)
                            .map(component -> valueOf(component.getGenericType()))
                            .toArray());
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("Cannot make a " + type, e);
        }
    }
}
