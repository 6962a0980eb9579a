#pragma once

#include "ui/workspace/workspace.h"

#include <QDialog>

namespace headroom {

/// A dialog in which the user ticks some of the kubeconfig's contexts.
class ContextPicker : public QDialog {
public:
    struct Question {
        std::string title;
        std::string text;
        std::string verb;
        std::function<bool(const Target&)> isTicked;
        /// It gets each context's tick, by its id.
        std::function<void(const std::map<std::string, bool>&)> answer;
    };

    ContextPicker(const std::vector<Target>& targets, const Question& question, QWidget* parent);
};

void askWhichAreReadOnly(Workspace& workspace, QWidget* parent);
void askWhichToWatch(Workspace& workspace, QWidget* parent);

} // namespace headroom
