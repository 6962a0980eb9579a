#pragma once

#include "ui/pages/profiles/profile_editor.h"

#include <QMenu>

namespace headroom {

/// Each way to get profiles onto the page: files, layers, recent files, the cluster and the example.
class OpenMenu : public QMenu {
public:
    OpenMenu(Workspace& workspace, ProfileEditor& editor, QWidget* parent);

    /// The files open after those of `earlier`, which they then override.
    void chooseFiles(const Strings& earlier = {});

private:
    void fill();
    void addLayerActions(const Strings& paths);
    void addDeployedActions();

    Workspace& m_workspace;
    ProfileEditor& m_editor;
    int m_chartChoice = 0;
};

} // namespace headroom
