import * as arrow from "apache-arrow";
import { describeArrow } from "../support/stores";

describeArrow("apache-arrow", arrow);
