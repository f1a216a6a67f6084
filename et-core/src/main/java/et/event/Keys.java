package et.event;

import java.lang.reflect.Modifier;

/** The routing keys that a listener asks for, each 0 for any. */
record Keys(int eventType, int childType, long subject) {
    static final Keys NONE = new Keys(0, 0, 0);

    static final int EVENT_TYPE = 1;
    static final int CHILD_TYPE = 2;
    static final int SUBJECT = 4;

    /** Which of the three are set, as bits. */
    static int shape(int eventType, int childType, long subject) {
        return (eventType != 0 ? EVENT_TYPE : 0) | (childType != 0 ? CHILD_TYPE : 0) | (subject != 0 ? SUBJECT : 0);
    }

    static long hash(int eventType, int childType, long subject) {
        return subject + ((long) eventType << 32 | Integer.toUnsignedLong(childType)) * 0xD6E8FEB86659FD93L;
    }

    /** An abstract type may have routed subtypes. Keys on any other that is not routed would never match. */
    static boolean canRoute(Class<?> type) {
        return Routed.class.isAssignableFrom(type) || Modifier.isAbstract(type.getModifiers()) || type == Object.class;
    }

    int shape() {
        return shape(eventType, childType, subject);
    }

    long hash() {
        return hash(eventType, childType, subject);
    }

    @Override
    public String toString() {
        return (eventType != 0 ? " eventType=" + eventType : "")
                + (childType != 0 ? " childType=" + childType : "")
                + (subject != 0 ? " subject=" + subject : "");
    }
}
