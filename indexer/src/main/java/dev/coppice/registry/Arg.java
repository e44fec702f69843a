package dev.coppice.registry;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Describes a request's component. One that is neither nullable, a list nor a flag is required. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Arg {
    /** The help text. */
    String value();

    /** What stands for the value in usage lines; a positional argument's is in angle brackets. */
    String label() default "";

    /** Another name for the option, such as {@code -F}. */
    String alias() default "";
}
