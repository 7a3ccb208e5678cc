package org.tidewatch.research.plot;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One chart of a plot. Each group has its own colour, and an empty group name stays out of the key. NaN is not drawn. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "kind")
public sealed interface Panel {
    /** Lines, each with an optional band. {@code mark} is the x of a vertical rule. */
    record Lines(
            String title,
            String xTitle,
            String yTitle,
            List<Point> points,
            @Nullable Object mark) implements Panel {
        public Lines(String title, String xTitle, String yTitle, List<Point> points) {
            this(title, xTitle, yTitle, points, null);
        }
    }

    /** Estimates with their intervals, a row for each label from the top down, beside a rule at {@code reference}. */
    record Intervals(String title, String axisTitle, List<Row> rows, double reference) implements Panel {}

    /** Horizontal bars from zero, a row for each label from the top down. */
    record Bars(String title, String axisTitle, List<Row> rows) implements Panel {}

    /** Dots. A label that would cover another is left out until the reader zooms in or points at its dot. */
    record Scatter(String title, String xTitle, String yTitle, List<Dot> dots) implements Panel {}

    /** A point of the line {@code group}. Its x is a number or an ISO date, and a y of NaN leaves a gap. */
    record Point(String group, Object x, double y, double low, double high) {
        public static Point of(String group, double x, double y) {
            return of(group, x, y, Double.NaN, Double.NaN);
        }

        public static Point of(String group, double x, double y, double low, double high) {
            return new Point(group, x, y, low, high);
        }

        public static Point of(String group, LocalDate day, double y) {
            return of(group, day, y, Double.NaN, Double.NaN);
        }

        public static Point of(String group, LocalDate day, double y, double low, double high) {
            return new Point(group, day.toString(), y, low, high);
        }
    }

    /** A group may use each label once. */
    record Row(String group, String label, double value, double low, double high) {
        public Row(String group, String label, double value) {
            this(group, label, value, Double.NaN, Double.NaN);
        }
    }

    /** An empty label is not drawn. */
    record Dot(String group, String label, double x, double y) {}
}
