package org.tidewatch.core.work;

/**
 * Makes a category's signal, and stores it. The result is false if the category was changed or deleted meanwhile.
 *
 * @param dataSetId whose posts a dictionary or zero-shot labels are tried on
 */
public record SignalRequest(String category, String dataSetId) implements WorkRequest<Boolean> {
    @Override
    public Class<Boolean> resultType() {
        return Boolean.class;
    }

    @Override
    public String title() {
        return "Make the signal " + category;
    }
}
