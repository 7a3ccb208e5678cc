package org.tidewatch.research;

import org.tidewatch.core.Setting;

/** The settings of research requests that messages mention. */
public final class ResearchSettings {
    public static final Setting ARMA = new Setting("arma");
    public static final Setting AUTHOR_COLUMN = new Setting("author-column");
    public static final Setting AXIS = new Setting("axis");
    public static final Setting BASELINE = new Setting("baseline");
    public static final Setting COHORTS = new Setting("cohorts");
    public static final Setting COUNTS = new Setting("counts");
    public static final Setting COVARIATE = new Setting("covariate");
    public static final Setting DATED = new Setting("dated");
    public static final Setting DEVIATIONS = new Setting("deviations");
    public static final Setting DIMENSIONS = new Setting("dimensions");
    public static final Setting EPOCHS = new Setting("epochs");
    public static final Setting EVENT = new Setting("event");
    public static final Setting EVENT_END = new Setting("event-end");
    public static final Setting EXAMPLES = new Setting("examples");
    public static final Setting FALSE_ALARMS = new Setting("false-alarms");
    public static final Setting FOLDS = new Setting("folds");
    public static final Setting FOR = new Setting("for");
    public static final Setting FRAME = new Setting("frame");
    public static final Setting FROM = new Setting("from");
    public static final Setting FUSE = new Setting("fuse");
    public static final Setting GROUP = new Setting("group");
    public static final Setting HOLIDAYS = new Setting("holidays");
    public static final Setting IMAGE_ENCODER = new Setting("image-encoder");
    public static final Setting LABEL = new Setting("label");
    public static final Setting LABEL_COLUMN = new Setting("label-column");
    public static final Setting LAGS = new Setting("lags");
    public static final Setting LANGUAGE = new Setting("language");
    public static final Setting LOG = new Setting("log");
    public static final Setting MAP = new Setting("map");
    public static final Setting MEAN_POSTS = new Setting("mean-posts");
    public static final Setting METHOD = new Setting("method");
    public static final Setting MIN_POSTS = new Setting("min-posts");
    public static final Setting MIN_SD = new Setting("min-sd");
    public static final Setting MODEL = new Setting("model");
    public static final Setting MULTI_LABEL = new Setting("multi-label");
    public static final Setting NAME = new Setting("name");
    public static final Setting PAIR = new Setting("pair");
    public static final Setting PEARSON_SCALE = new Setting("pearson-scale");
    public static final Setting PER = new Setting("per");
    public static final Setting PERIOD = new Setting("period");
    public static final Setting PERMUTATIONS = new Setting("permutations");
    public static final Setting PROBE = new Setting("probe");
    public static final Setting PROFILE = new Setting("profile");
    public static final Setting QUERY = new Setting("query");
    public static final Setting REPEATS = new Setting("repeats");
    public static final Setting REQUEST = new Setting("request");
    public static final Setting SAMPLE = new Setting("sample");
    public static final Setting SAMPLES = new Setting("samples");
    public static final Setting SAVE = new Setting("save");
    public static final Setting SEASON = new Setting("season");
    public static final Setting SEEDS = new Setting("seeds");
    public static final Setting SPLIT_COLUMN = new Setting("split-column");
    public static final Setting SWEEPS = new Setting("sweeps");
    public static final Setting TASK = new Setting("task");
    public static final Setting TEST_SHARE = new Setting("test-share");
    public static final Setting TEXT_COLUMN = new Setting("text-column");
    public static final Setting THRESHOLD = new Setting("threshold");
    public static final Setting TO = new Setting("to");
    public static final Setting TOP = new Setting("top");
    public static final Setting TOPICS = new Setting("topics");
    public static final Setting VIEW_WEIGHTS = new Setting("view-weights");
    public static final Setting VIEWS = new Setting("views");
    public static final Setting WALK_IN_OUT = new Setting("walk-in-out");
    public static final Setting WALK_RETURN = new Setting("walk-return");
    public static final Setting WEEKLY = new Setting("weekly");
    public static final Setting WEIGHT_COLUMN = new Setting("weight-column");

    private ResearchSettings() {}
}
